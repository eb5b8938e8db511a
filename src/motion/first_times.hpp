#pragma once

#include <optional>
#include <vector>

#include "base/context.hpp"
#include "motion/crowd.hpp"
#include "scene/quantities/row_quantity.hpp"

namespace pendula {

/// Whether a start lacks the energy for any angle to pass over the top.
[[nodiscard]] bool cannot_flip(const Stepping& stepping, const State& start);

/// Many motions, each of which is followed until something happens in it.
struct Waiting {
  Stepping stepping;
  std::size_t count = 0;
  Crowd::Starts starts;
  Crowd::Systems systems;
  /// What is waited for. With none, it is that an angle passes over the top.
  std::optional<RowQuantity> test;
  /// Whether starts that lack the energy to flip are not stepped at all.
  bool shortcut = true;
};

/// When it first happens in each, or infinity if it has not by `end`.
[[nodiscard]] std::vector<double> first_times(const Waiting& waiting, double end, const Location& where,
                                              const Context& context);

}  // namespace pendula
