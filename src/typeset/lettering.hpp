#pragma once

#include "shapes/path.hpp"

namespace pendula {

/// Text as outlines. The first line's baseline is at y = 0.
struct Lettering {
  /// In reading order.
  std::vector<SharedPath> glyphs;
  SharedPath whole;
  Box ink{0, 0, 0, 0};
  /// How far the pen has moved along the longest line.
  double advance = 0;
  double size = 0;

  Lettering() = default;
  /// From outlines that are to be multiplied by `scale`.
  Lettering(const std::vector<Path>& outlines, double scale, double unscaled_advance, double font_size);

  /// The ink, made at least as tall as a line with capitals and descenders, so that unlike words line up.
  [[nodiscard]] Box line_box() const {
    return {ink.left, std::min(ink.top, -0.72 * size), ink.right, std::max(ink.bottom, 0.22 * size)};
  }
};

}  // namespace pendula
