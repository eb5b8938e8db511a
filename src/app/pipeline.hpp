#pragma once

#include "app/frame_renderer.hpp"
#include "media/output.hpp"

namespace pendula {

/// Some of the frames of one chapter.
struct PipelineJob {
  const PreparedScene& prepared;
  Stretch stretch;
  /// The number that the output has for the chapter's first frame.
  std::int64_t origin = 0;
  Opening opening;
  /// All that the output gets, for progress.
  FrameRange whole;
  bool keep_last_picture = false;
};

/// Draws frames into an output. Segments are dealt to workers, each of which draws a little ahead of its own
/// encoder, so no stage is serial. Returns the last picture, unblended, if that is to be kept.
std::optional<Image> run_pipeline(const PipelineJob& job, Output& output, const Context& context);

}  // namespace pendula
