#include "picture/stage/solids.hpp"

#include <algorithm>
#include <numbers>
#include "expressions/trig.hpp"
#include "pixels/color.hpp"

namespace pendula {
namespace {

/// By Andrew's monotone chain.
Path outline_round(std::vector<Point> points) {
  std::ranges::sort(points);
  Path path;
  path.move_to(points[0]);
  for (int half = 0; half < 2; ++half) {
    std::vector<Point> chain;
    const auto turns_back = [&](Point next) {
      const Point last = chain.back() - chain[chain.size() - 2];
      const Point on = next - chain.back();
      return last.x * on.y <= last.y * on.x;
    };
    for (const Point point : points) {
      while (chain.size() > 1 && turns_back(point)) chain.pop_back();
      chain.push_back(point);
    }
    for (std::size_t i = 1; i < chain.size(); ++i) path.line_to(chain[i]);
    std::ranges::reverse(points);
  }
  return path.close();
}

}  // namespace

Item& Solids::add(Layer layer, double depth, Item item) {
  item.clip = clip;
  solids_.push_back(
      {layer, layer < Layer::scenery || std::isnan(depth) ? -INFINITY : depth, std::move(item)});
  return solids_.back().item;
}

Item& Solids::add_line(Layer layer, Vec3 from, Vec3 to, double width, const Color& color) {
  const Vec3 halfway = 0.5 * (from + to);
  return add(layer, depth(halfway),
             stroked(Path().segment(lens(from), lens(to)), width * magnification(halfway), color));
}

void Solids::add_prism(Layer layer, double depth, std::span<const Vec3> face, Vec3 thickness,
                       const Color& color) {
  const Point seen = lens.projection(face[0]);
  const bool far_side_shows = dot(thickness, lens.projection.ray_through(seen).direction) < 0;
  std::vector<Vec3> near;
  std::vector<Point> corners;
  for (const Vec3 corner : face) {
    near.push_back(far_side_shows ? corner + thickness : corner);
    corners.insert(corners.end(), {lens(corner), lens(corner + thickness)});
  }
  if (corners[0] != corners[1])
    add(layer, depth, filled(outline_round(corners), color_between(color, Color{}.faded(color.alpha), 0.3)));
  add(layer, depth, filled(polygon(near), color));
}

void Solids::add_all(Layer layer, Solids others, std::optional<std::size_t> owner) {
  others.sort();
  for (Solid& solid : others.solids_) add(layer, solid.depth, std::move(solid.item)).owner = owner;
}

Path Solids::polygon(std::span<const Vec3> corners) const {
  Path path;
  path.move_to(lens(corners[0]));
  for (const Vec3 corner : corners.subspan(1)) path.line_to(lens(corner));
  return path.close();
}

void Solids::sort() {
  std::ranges::stable_sort(solids_, {},
                           [](const Solid& solid) { return std::pair(solid.depth, solid.layer); });
}

void Solids::move_into(DisplayList& list) && {
  sort();
  for (Solid& solid : solids_) list.push_back(std::move(solid.item));
}

std::vector<Vec3> circle_points(Vec3 center, Vec3 first, Vec3 second, int count) {
  std::vector<Vec3> points;
  points.reserve(count);
  for (int i = 0; i < count; ++i) {
    const auto [sin, cos] = sin_cos(2 * std::numbers::pi * i / count);
    points.push_back(center + cos * first + sin * second);
  }
  return points;
}

}  // namespace pendula
