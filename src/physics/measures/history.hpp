#pragma once

#include <vector>
#include "physics/instant.hpp"
#include "physics/stepping.hpp"

namespace pendula {

// Quantities that depend on all of the motion so far. Each is not a number for a state that has no past.

/// The joules that drag, friction and impacts have taken. Of a measured motion, it is all that has been lost.
[[nodiscard]] double heat_at(const Instant& now);

/// The whole periods of the first coordinate.
[[nodiscard]] double swings_at(const Instant& now);
/// The length of the last of those. It is not a number before the first has ended.
[[nodiscard]] double last_period_at(const Instant& now);
/// When each ends. From a start at rest, that is at a turning point on the same side. Otherwise it is on
/// passing the start the same way, or at the turning point that falls short of it. A whole turn of an angle
/// counts too.
[[nodiscard]] const std::vector<double>& swing_ends(const Trajectory& trajectory);

/// All that fires in a motion up to `end`.
[[nodiscard]] std::vector<Firing> firings_in(const Run& run, double end, const Monitor& monitor);

}  // namespace pendula
