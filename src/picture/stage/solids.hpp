#pragma once

#include <span>
#include <vector>
#include "picture/stage/lens.hpp"
#include "shapes/display_list.hpp"

namespace pendula {

/// The things in a panel at one moment, which are gathered in any order and drawn from back to front.
class Solids {
 public:
  /// The order of things that are equally far away. The first three are always behind the rest.
  enum class Layer { floor, shadows, sand, scenery, pivots, copies, trails, carts, rods, bobs };

  Solids(const Lens& its_lens, const Box& its_clip) : lens(its_lens), clip(its_clip) {}

  const Lens lens;
  const Box clip;

  /// It stays good until the next is added.
  Item& add(Layer layer, double depth, Item item);
  /// A line whose width is in pixels at the distance of the focus.
  Item& add_line(Layer layer, Vec3 from, Vec3 to, double width, const Color& color);
  /// A convex face, and the body that it sweeps out along `thickness`, whose sides are darker.
  void add_prism(Layer layer, double depth, std::span<const Vec3> face, Vec3 thickness, const Color& color);
  /// All of them, in their own order, as one layer, and perhaps as the parts of another element than the
  /// panel.
  void add_all(Layer layer, Solids others, std::optional<std::size_t> owner = {});

  [[nodiscard]] double depth(Vec3 point) const { return lens.projection.depth(point); }
  [[nodiscard]] double magnification(Vec3 point) const { return lens.projection.magnification(point); }
  [[nodiscard]] Path polygon(std::span<const Vec3> corners) const;

  void move_into(DisplayList& list) &&;

 private:
  struct Solid {
    Layer layer;
    double depth;
    Item item;
  };

  void sort();

  std::vector<Solid> solids_;
};

/// Evenly spaced round the circle that passes through center + first and, a quarter turn on, center + second.
[[nodiscard]] std::vector<Vec3> circle_points(Vec3 center, Vec3 first, Vec3 second, int count = 96);

}  // namespace pendula
