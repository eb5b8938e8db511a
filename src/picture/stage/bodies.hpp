#pragma once

#include <span>
#include "picture/stage/solids.hpp"
#include "scene/pendulum.hpp"

namespace pendula {

/// One member at one moment, as it is drawn.
struct Posed {
  const Pendulum& pendulum;
  std::span<const Color> colors;
  /// In the scene's metres.
  std::vector<BobPose> poses;
  double opacity = 1;
  /// The points by which each bob grows. It may be empty.
  std::vector<double> ring_widths;
};

/// In the scene's metres.
[[nodiscard]] std::vector<BobPose> poses_about(Vec2 pivot, std::vector<BobPose> poses);

/// Its bobs, and what they hang by. `unit` is the pixels in a point.
void add_bodies(const Posed& posed, double unit, Solids& solids);

/// The points from a bob's place to the farthest of what is drawn for it.
[[nodiscard]] double bob_extent(const Style& style, const Bob& bob);
/// The points from the middle of a cart to the bottom of its wheels.
[[nodiscard]] double cart_clearance(const Style& style, const Bob& bob);
/// In points.
[[nodiscard]] double hanger_width(const Pendulum& pendulum, const Bob& bob);

}  // namespace pendula
