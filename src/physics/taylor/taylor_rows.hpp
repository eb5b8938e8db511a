#pragma once

#include <span>
#include <vector>
#include "expressions/instruction_set.hpp"
#include "physics/system.hpp"

namespace pendula {

/// Many motions that take the Taylor method. A lane takes the next as soon as it has finished one.
struct TaylorRows {
  /// One for them all, or one for each.
  std::span<const SystemPtr> systems;
  Scheme scheme;
  /// The states. A motion that cannot be followed gets one that is not a number.
  Rows rows;
  InstructionSet set;

  /// Brings them to the time `(first + count) · interval`. If `history` is given, all the rows are stored
  /// there after each interval. `nodes` has the start of each motion's last step, and is empty while the
  /// states are at time 0. That step is taken again, since keeping its end would need more memory than RK4.
  void advance(double interval, StepRange steps, std::vector<double>& nodes, double* history) const;

  /// From time 0: when a coordinate of each first passes ±π, or infinity if none has by `end`, or not a
  /// number.
  [[nodiscard]] std::vector<double> first_flips(double end, const Monitor& monitor) const;
};

}  // namespace pendula
