#include "shapes/coil.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace pendula {

Path coil(Point from, Point to, int turns, double radius) {
  const double span = length(to - from);
  const Point along = span > 0 ? (1 / span) * (to - from) : Point{1, 0};
  const double lead = std::min(2.5 * radius, span / 4);
  const double tilt = std::min({std::max(0.35 * radius, 0.35 * span / turns), radius, span / 8});
  Path path;
  path.move_to(from);
  const int pieces = 24 * turns + 12;
  for (int i = 0; i <= pieces; ++i) {
    const double angle = std::numbers::pi * i / 12;
    const double forward = lead + tilt * (1 - std::cos(angle)) + (span - 2 * lead - 2 * tilt) * i / pieces;
    path.line_to(from + forward * along + radius * std::sin(angle) * Point{along.y, -along.x});
  }
  return path.line_to(to);
}

}  // namespace pendula
