#pragma once

#include "scene/scene.hpp"

namespace pendula {

/// Once the pendulums and the timeline are read. If the motion comes back to its start near the end, and the
/// duration may change, the video then ends just there.
void open_loop(bool may_retime, Scene& scene);

/// Once the elements are read, makes the end meet the start. It does nothing unless the scene loops.
void close_loop(double fade, Scene& scene);

}  // namespace pendula
