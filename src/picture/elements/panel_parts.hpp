#pragma once

#include <functional>

#include "elements/panel.hpp"
#include "picture/builder.hpp"
#include "picture/camera.hpp"

namespace pendula {

/// What a panel publishes, for elements that move with its pendulums.
struct PanelView {
  const Panel* panel;
  Viewport viewport;
  Depth depth;
  Schedule schedule;
  /// Whether the scene says where it is.
  bool placed = false;
};

/// A panel's pivots, trails, rods and bobs.
[[nodiscard]] Painter pendulums_painter(PictureBuilder& builder, const Panel& panel,
                                        const Viewport& viewport);
/// A large ensemble, as beams of light.
[[nodiscard]] std::function<Painter()> crowd_painters(PictureBuilder& builder, std::size_t pendulum,
                                                      const Viewport& viewport);

[[nodiscard]] Identity crowd_identity(const PictureBuilder& builder, std::size_t pendulum,
                                      const Viewport& viewport);

}  // namespace pendula
