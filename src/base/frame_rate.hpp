#pragma once

#include <cmath>
#include <cstdint>

namespace pendula {

/// An exact rate: `frames` in `seconds`.
struct FrameRate {
  int frames = 60;
  int seconds = 1;

  [[nodiscard]] double per_second() const { return static_cast<double>(frames) / seconds; }
  [[nodiscard]] double time_of(std::int64_t frame) const {
    return static_cast<double>(frame * seconds) / frames;
  }
  [[nodiscard]] std::int64_t nearest_frame(double time) const {
    return std::llround(time * frames / seconds);
  }
  /// The first frame at or after `time`, forgiving the rounding of a typed decimal.
  [[nodiscard]] std::int64_t first_frame_from(double time) const {
    return static_cast<std::int64_t>(std::ceil(time * frames / seconds - 1e-6));
  }
  bool operator==(const FrameRate&) const = default;
};

/// Frames `first` to `end`, the latter excluded.
struct FrameRange {
  std::int64_t first = 0;
  std::int64_t end = 0;
  [[nodiscard]] std::int64_t count() const { return end - first; }
};

/// The exact rate that a typed one stands for: 29.97 is 30000/1001.
[[nodiscard]] FrameRate frame_rate_of(double fps);

}  // namespace pendula
