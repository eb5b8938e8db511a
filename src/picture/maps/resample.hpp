#pragma once

#include <vector>
#include "base/context.hpp"
#include "pixels/image.hpp"
#include "shapes/geometry.hpp"

namespace pendula {

/// Cells that lie over a box of a picture, at any scale and between its pixels.
struct CellLayer {
  const Image* cells = nullptr;
  Box box;
  /// How far it replaces those under it. That falls to nothing towards any edge that is inside the picture,
  /// so gradually that its finer grain shows no outline.
  double weight = 1;
};

struct CellFilter {
  /// Whether cells are drawn as squares, and not blended.
  bool squares = false;
  /// At 0 it is as sharp as a still bitmap, whose contrast depends on where cells fall between pixels. At 1
  /// that hardly does, so moving cells do not shimmer.
  double softness = 0;
};

/// The first layer covers all of it.
[[nodiscard]] Image resampled(const std::vector<CellLayer>& layers, Size size, CellFilter filter,
                              const Context& context);

}  // namespace pendula
