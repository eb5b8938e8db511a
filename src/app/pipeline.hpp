#pragma once

#include "app/production.hpp"
#include "media/output.hpp"

namespace pendula {

/// Draws frames into an output. Segments are dealt to lanes, and in each lane one thread draws into a short
/// queue while another encodes from it, so no stage is serial.
void run_pipeline(const Production& production, FrameRange frames, Output& output, const Work& work);

}  // namespace pendula
