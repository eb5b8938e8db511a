#include "scene/video.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace pendula {

Size resized(Size size, int shorter_side) {
  const double scale = 1.0 * shorter_side / std::min(size.width, size.height);
  const auto even = [&](int side) { return 2 * static_cast<int>(std::lround(side * scale / 2)); };
  return {even(size.width), even(size.height)};
}

std::optional<Diagnostic> odd_size_warning(const Video& video) {
  const auto [width, height] = video.size;
  if (width % 2 == 0 && height % 2 == 0) return std::nullopt;
  return warning(video.size_where,
                 fmt::format("'video.size' is {}x{}, but MP4 and WebM need even sides", width, height),
                 fmt::format("use {}x{} or {}x{}", width - width % 2, height - height % 2, width + width % 2,
                             height + height % 2));
}

}  // namespace pendula
