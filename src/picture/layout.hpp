#pragma once

#include "picture/builder.hpp"
#include "picture/camera.hpp"

namespace pendula {

/// Where the scene's panels, plots and maps go, each in the scene's order.
struct Layout {
  std::vector<Viewport> viewports;
  /// The panels' labels.
  DisplayList labels;
  std::vector<Box> plots;
  std::vector<Box> maps;
};

/// Shares out `room`, which is what the title, header and captions have left.
[[nodiscard]] Layout lay_out(const PictureBuilder& builder, const Box& room);

}  // namespace pendula
