#pragma once

#include <functional>

#include "elements/stage/panel.hpp"
#include "picture/builder.hpp"
#include "picture/stage/floor.hpp"
#include "picture/stage/scenery.hpp"
#include "picture/stage/viewport.hpp"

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

/// What stands round a panel's pendulums.
struct StageSet {
  /// Holds all that is drawn in the panel.
  StageRegion region;
  std::vector<MovingScenery> scenery;
  std::optional<LaidFloor> floor;
  /// Whether the region is just that of a video, which needs no margin.
  bool is_filmed = false;
};

/// A panel's pivots, trails, rods and bobs, with their surroundings.
[[nodiscard]] Painter pendulums_painter(PictureBuilder& builder, const Panel& panel, const Viewport& viewport,
                                        const StageSet& surroundings);
/// A large ensemble, as beams of light.
[[nodiscard]] std::function<Painter()> crowd_painters(PictureBuilder& builder, std::size_t pendulum,
                                                      const Viewport& viewport);

[[nodiscard]] Identity crowd_identity(const PictureBuilder& builder, std::size_t pendulum,
                                      const Viewport& viewport);

}  // namespace pendula
