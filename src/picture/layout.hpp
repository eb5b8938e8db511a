#pragma once

#include "picture/camera.hpp"
#include "picture/studio.hpp"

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
[[nodiscard]] Layout lay_out(const Studio& studio, const Box& room);

}  // namespace pendula
