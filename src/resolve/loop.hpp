#pragma once

#include "base/context.hpp"
#include "scene/scene.hpp"

namespace pendula {

/// Once the pendulums and the timeline are read. If the motion comes back to its start near the end, and the
/// duration may change, the video then ends just there.
void open_loop(bool may_retime, double fade, Scene& scene, std::vector<Diagnostic>& warnings,
               const Context& context);

/// Once the elements are read, makes the end meet the start. It does nothing unless the scene loops.
void close_loop(Scene& scene);

/// The speed gives way by less than half a frame, so that a whole number of frames is the period. It does
/// nothing unless the scene loops on one.
void fit_loop_to_frames(Scene& scene);

/// How a scene that loops does so, in words.
[[nodiscard]] std::string loop_summary(const Scene& scene);

}  // namespace pendula
