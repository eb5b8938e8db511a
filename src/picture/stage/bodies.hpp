#pragma once

#include <span>
#include "picture/stage/solids.hpp"
#include "scene/scene.hpp"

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
  /// What each ball's radius is multiplied by for its mass. It may be empty.
  std::span<const double> sizes;
  /// From the pivot's rest.
  std::optional<StringPath> string;

  /// Of a ball, in pixels at the distance of the focus.
  [[nodiscard]] double radius(std::size_t bob, double unit, const Lens& lens) const;
};

/// In the scene's metres.
[[nodiscard]] std::vector<BobPose> poses_about(Vec2 pivot, std::vector<BobPose> poses);

/// For Posed::sizes.
[[nodiscard]] std::vector<double> sizes_by_mass(const Scene& scene, MemberId id, double heaviest);
/// Of the bobs that are sized by their mass.
[[nodiscard]] double heaviest_bob(const Scene& scene);

/// Its bobs, and what they hang by. `unit` is the pixels in a point.
void add_bodies(const Posed& posed, double unit, Solids& solids);

/// The points from a bob's place to the farthest of what is drawn for it.
[[nodiscard]] double bob_extent(const Style& style, const Bob& bob);
/// The points from the middle of a cart to the bottom of its wheels.
[[nodiscard]] double cart_clearance(const Style& style, const Bob& bob);
/// In points.
[[nodiscard]] double hanger_width(const Pendulum& pendulum, const Bob& bob);

}  // namespace pendula
