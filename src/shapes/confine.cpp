#include "shapes/confine.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

namespace pendula {
namespace {

/// A line's ends, and between them, in order, the points at which it crosses the lines that bound `box`.
std::vector<Point> split(Point from, Point to, const Box& box) {
  std::vector<std::pair<double, Point>> crossings;
  const auto cross = [&](double Point::*axis, double edge) {
    if ((from.*axis < edge) == (to.*axis < edge)) return;
    const double share = (edge - from.*axis) / (to.*axis - from.*axis);
    // Measured from the nearer end, a far one costs no digits.
    Point at = share < 0.5 ? between(from, to, share)
                           : between(to, from, (edge - to.*axis) / (from.*axis - to.*axis));
    at.*axis = edge;
    crossings.emplace_back(share, at);
  };
  for (const double edge : {box.left, box.right}) cross(&Point::x, edge);
  for (const double edge : {box.top, box.bottom}) cross(&Point::y, edge);
  std::ranges::sort(crossings, {}, &std::pair<double, Point>::first);
  std::vector<Point> points{from};
  for (const auto& crossing : crossings) points.push_back(crossing.second);
  points.push_back(to);
  return points;
}

struct Confiner {
  const Box& box;
  Path path;

  void line(Point from, Point to) {
    const std::vector<Point> points = split(from, to, box);
    for (std::size_t i = 1; i < points.size(); ++i) path.line_to(box.nearest_to(points[i]));
  }

  void curve(const std::array<Point, 4>& p, int depth) {
    Box hull;
    for (const Point point : p) hull.include(point);
    if (hull.within(box) == hull) {
      path.curve_to(p[1], p[2], p[3]);
    } else if (depth == 0 || std::max(hull.width(), hull.height()) < 64 ||
               hull.grown(1).within(box).empty()) {
      line(p[0], p[3]);
    } else {
      const Point a = between(p[0], p[1], 0.5);
      const Point b = between(p[1], p[2], 0.5);
      const Point c = between(p[2], p[3], 0.5);
      const Point middle = between(between(a, b, 0.5), between(b, c, 0.5), 0.5);
      curve({p[0], a, between(a, b, 0.5), middle}, depth - 1);
      curve({middle, between(b, c, 0.5), c, p[3]}, depth - 1);
    }
  }
};

}  // namespace

Path confined(const Path& path, const Box& box) {
  Confiner confiner{box};
  const Point* next = path.points().data();
  Point start;
  Point pen;
  for (const Path::Verb verb : path.verbs()) {
    if (verb == Path::Verb::close) {
      confiner.line(std::exchange(pen, start), start);
      confiner.path.close();
      continue;
    }
    if (verb == Path::Verb::move) confiner.path.move_to(box.nearest_to(start = *next));
    if (verb == Path::Verb::line) confiner.line(pen, *next);
    if (verb == Path::Verb::curve) confiner.curve({pen, next[0], next[1], next[2]}, 48);
    next += verb == Path::Verb::curve ? 3 : 1;
    pen = next[-1];
  }
  return confiner.path;
}

std::optional<std::pair<Point, Point>> part_within(Point from, Point to, const Box& box) {
  std::vector<Point> points = split(from, to, box);
  std::erase_if(points, [&](Point point) { return !box.holds(point); });
  if (points.empty()) return std::nullopt;
  return std::pair(points.front(), points.back());
}

}  // namespace pendula
