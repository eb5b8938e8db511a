#pragma once

#include <optional>
#include <string>
#include <vector>

#include "files/files.hpp"
#include "scene/lesson.hpp"

namespace pendula {

/// The videos in and just below the folder that the studio was started in.
[[nodiscard]] std::vector<std::string> nearby_videos();

/// A video, and the file of the marks that were made on its frames.
struct FilmedPendulum {
  fs::path video;
  fs::path marks;
  /// A time of the marks is at start + speed · time in the video.
  double start = 0;
  double speed = 1;
};

/// The first, if a lesson has several.
[[nodiscard]] std::optional<FilmedPendulum> filmed_pendulum_in(const Lesson& lesson);

}  // namespace pendula
