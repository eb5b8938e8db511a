#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/diagnostic.hpp"
#include "pixels/image.hpp"
#include "shapes/affine.hpp"

namespace pendula {

/// What a video file holds, found without decoding it.
struct Footage {
  struct Frame {
    /// On the stream's own clock.
    std::int64_t stamp = 0;
    /// The frame from which decoding must start to reach this one.
    std::size_t keyframe = 0;
  };

  std::filesystem::path file;
  /// Where a scene names it.
  Location where;
  int stream = 0;
  /// In the order that they are shown in. There is at least one.
  std::vector<Frame> frames;
  /// The seconds in a tick of the stream's clock, as a fraction.
  std::pair<int, int> tick{1, 1};
  /// Without that, its frames can only be counted from the start.
  bool has_stamps = true;
  /// With square pixels, and before it is turned upright.
  Size stored_size;
  Size size;
  Affine stored_to_shown;
  /// The rate at which a phone says that it filmed.
  std::optional<double> capture_rate;

  /// Seconds from the first frame.
  [[nodiscard]] double time_of(std::size_t frame) const;
  /// The frame that is on screen at a time. The first and the last stay there.
  [[nodiscard]] std::size_t frame_at(double time) const;
  [[nodiscard]] std::size_t frame_nearest(double time) const;
  /// The mean time between frames, with no regard for those that were dropped.
  [[nodiscard]] double usual_interval() const;

  /// Throws an InputError, with words that follow the file's name.
  [[noreturn]] void fail(const std::string& fault, const std::string& remedy = "") const;
};

/// Throws an InputError for a file that has no video, is cut short, or is past a limit.
[[nodiscard]] Footage survey_footage(const std::filesystem::path& file, const Location& where = {});

}  // namespace pendula
