#pragma once

#include "keys/table.hpp"
#include "resolve/times/motion_moments.hpp"
#include "scene/scene.hpp"

// The one notion of timing. Every time that is given by a moment becomes a number before its table is read,
// so nothing else knows of moments.
namespace pendula {

/// Gives a `from` to each table that counts from a parting and has none. It must come before any reading.
void start_at_partings(Node& document, const Section& section);

/// `scene` has its pendulums, and the lengths of its lines. Its video starts at the simulated time
/// `sim_start`.
[[nodiscard]] NamedTimes settle_times(Node& document, const Section& section, const Scene& scene,
                                      double sim_start, MotionMoments& motion,
                                      const SoundMeter& measure_sound, Reading& reading);

}  // namespace pendula
