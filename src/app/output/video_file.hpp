#pragma once

#include "app/commands.hpp"

namespace pendula {

struct VideoJob {
  fs::path file;
  FrameRange frames;
  bool is_for_page = false;
};

/// The lesson has been fitted to the file's format. The job takes the place of the request's output and
/// times.
VideoResult write_video(const Lesson& lesson, const RenderRequest& request, const VideoJob& job,
                        const Context& context);

}  // namespace pendula
