#pragma once

#include <optional>
#include <vector>

#include "physics/system.hpp"
#include "scene/quantities/quantity.hpp"

namespace pendula {

/// A quantity of one pendulum, to be found in many of its states at once.
struct RowQuantity {
  Quantity quantity;
  /// See Probe.
  Vec2 pivot;
  std::optional<double> energy_zero;

  void operator()(const StateRows& rows, double* values) const;
};

}  // namespace pendula
