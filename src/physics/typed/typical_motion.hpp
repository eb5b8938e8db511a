#pragma once

#include <vector>

#include "physics/typed/typed_model.hpp"

namespace pendula {

/// Some states that a typed pendulum passes through in its first seconds. A chain's sizes follow from its
/// lengths, and a typed pendulum's are measured on these.
struct TypicalMotion {
  struct Moment {
    State state;
    double time = 0;
  };

  /// The start comes first.
  std::vector<Moment> passed;
  /// The start with its angles turned in several ways, among them all down and all up.
  std::vector<Moment> turned;
  /// The largest that each coordinate is.
  std::vector<double> sizes;
};

/// `with_events` is null unless it has any.
[[nodiscard]] TypicalMotion typical_motion(const TypedValues& values, const State& start,
                                           const System* with_events);

/// See System::reach(), Energetics::energy_scale() and the least potential energy, for any values.
struct TypedSizes {
  double reach = 0;
  double energy = 0;
  double least_potential = 0;
};

[[nodiscard]] TypedSizes sizes_in(const TypicalMotion& motion, const TypedValues& values);

}  // namespace pendula
