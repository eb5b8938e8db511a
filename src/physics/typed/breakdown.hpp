#pragma once

#include <string>
#include <vector>

#include "physics/typed/typed_model.hpp"

namespace pendula {

// Why a typed pendulum's motion cannot go on. Each of these throws a Breakdown if it cannot.

/// Its equations must be finite and solvable at the start.
void check_start(const TypedValues& values, const State& state, double time);

/// Follows the motion with a CarefulRun. `pivots` are the largest that each has been, if that is known.
void follow_carefully(const TypedValues& values, const State& state, Hazards::Span span,
                      std::vector<double> pivots, const Monitor& monitor);

/// "r = 1.4, theta = 0.52, r_dot = 0 and theta_dot = 0".
[[nodiscard]] std::string state_in_words(const Equations& equations, std::span<const double> state);

}  // namespace pendula
