#pragma once

#include "cache/cached_function.hpp"
#include "physics/trajectory.hpp"
#include "scene/scene.hpp"

namespace pendula {

/// The true motion up to `end`, from the cache if it is there. `runs` is how many like it the user is waiting
/// for.
[[nodiscard]] Cached<Trajectory> exact_trajectory(const Run& run, double end, int runs, const Location& where,
                                                  const Context& context);

/// Enough for a run over which differences grow by e^log_growth.
[[nodiscard]] Precision precision_for(double log_growth);

/// Runs at `precision` and at 32 bits more, and raises both until they agree. Returns the finer run's states.
[[nodiscard]] std::vector<double> verified_states(const Stepping& grid, const State& start, double end,
                                                  Precision precision, const Context& context);

}  // namespace pendula
