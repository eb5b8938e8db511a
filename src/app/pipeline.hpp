#pragma once

#include "app/prepared_scene.hpp"
#include "media/output.hpp"

namespace pendula {

/// Draws frames into an output. Segments are dealt to workers, each of which draws a little ahead of its own
/// encoder, so no stage is serial.
void run_pipeline(const PreparedScene& prepared, FrameRange frames, Output& output, const Context& context);

}  // namespace pendula
