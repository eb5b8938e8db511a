#include "picture/equations/glyph_shapes.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace pendula {
namespace {

constexpr Box unit_box{0, 0, 1, 1};

bool is_rule(const Path& glyph) {
  const Box box = glyph.bounds();
  return std::ranges::all_of(glyph.points(), [&](Point point) {
    return (point.x == box.left || point.x == box.right) && (point.y == box.top || point.y == box.bottom);
  });
}

/// Each curve as a few straight pieces.
std::vector<std::pair<Point, Point>> edges_of(const Path& path) {
  std::vector<std::pair<Point, Point>> edges;
  const Point* next = path.points().data();
  Point start;
  Point pen;
  const auto line_to = [&](Point to) { edges.emplace_back(std::exchange(pen, to), to); };
  for (const Path::Verb verb : path.verbs()) {
    if (verb == Path::Verb::move) pen = start = *next++;
    if (verb == Path::Verb::line) line_to(*next++);
    if (verb == Path::Verb::close) line_to(start);
    if (verb != Path::Verb::curve) continue;
    constexpr int pieces = 4;
    const Point from = pen;
    for (int i = 1; i <= pieces; ++i) {
      const double t = 1.0 * i / pieces;
      const Point inner = between(next[0], next[1], t);
      line_to(between(between(between(from, next[0], t), inner, t),
                      between(inner, between(next[1], next[2], t), t), t));
    }
    next += 3;
  }
  return edges;
}

/// The root mean square of the distance from each of one's points to the nearest of the other's.
double distance_between(const std::vector<Point>& one, const std::vector<Point>& other) {
  double sum = 0;
  for (const Point point : one) {
    double least = INFINITY;
    for (const Point candidate : other) {
      const Point way = candidate - point;
      least = std::min(least, way.x * way.x + way.y * way.y);
    }
    sum += least;
  }
  return std::sqrt(sum / static_cast<double>(one.size()));
}

}  // namespace

Path fitted_into(const Path& glyph, const Box& box) {
  const Box own = glyph.bounds();
  std::vector<Point> points = glyph.points();
  for (Point& point : points) {
    point = {box.left + (point.x - own.left) * box.width() / std::max(own.width(), 1e-9),
             box.top + (point.y - own.top) * box.height() / std::max(own.height(), 1e-9)};
  }
  return glyph.through(std::move(points));
}

bool has_same_outline(const Path& a, const Path& b) {
  return a.verbs() == b.verbs() &&
         std::ranges::equal(fitted_into(a, unit_box).points(), fitted_into(b, unit_box).points(),
                            [](Point one, Point other) { return length(one - other) < 0.01; });
}

GlyphShapes::Sample GlyphShapes::sample_of(const Path& glyph) {
  constexpr double spacing = 0.03;
  Sample sample{.aspect = std::log(glyph.bounds().width() / glyph.bounds().height()),
                .pieces = static_cast<int>(std::ranges::count(glyph.verbs(), Path::Verb::move))};
  double due = 0;
  for (const auto& [from, to] : edges_of(fitted_into(glyph, unit_box))) {
    const double span = length(to - from);
    for (; due < span; due += spacing) sample.points.push_back(between(from, to, due / span));
    due -= span;
  }
  return sample;
}

int GlyphShapes::symbol_of(const Path& glyph) {
  if (is_rule(glyph)) return rule;
  Sample own = sample_of(glyph);
  // Between the designs of one letter for different sizes, and those of different letters.
  double least = 0.036;
  auto nearest = symbols_.end();
  for (auto known = symbols_.begin(); known != symbols_.end(); ++known) {
    if (known->pieces != own.pieces || !(std::abs(known->aspect - own.aspect) < 0.3)) continue;
    const double distance =
        std::max(distance_between(own.points, known->points), distance_between(known->points, own.points));
    if (distance < least) nearest = known;
    least = std::min(least, distance);
  }
  const auto symbol = static_cast<int>(nearest - symbols_.begin());
  if (nearest == symbols_.end()) symbols_.push_back(std::move(own));
  return symbol;
}

}  // namespace pendula
