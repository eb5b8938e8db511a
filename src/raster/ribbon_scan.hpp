#pragma once

#include <algorithm>
#include <cmath>
#include "raster/patch.hpp"
#include "shapes/display_list.hpp"

namespace pendula {

// Cairo cannot vary opacity along a stroke, and separate strokes bead where they overlap. So a ribbon's
// pieces are scanned here, and each pixel keeps the most that any of them gives it.

/// Calls touch(y, left, right) for each row that the piece may lie on, and then put(x, y, level, time) for
/// each pixel of the row that it does.
template <class Touch, class Put>
void scan_piece(const Ribbon& ribbon, const Vertex& from, const Vertex& to, Size size, const Touch& touch,
                const Put& put) {
  const Point a = ribbon.transform(from.at);
  const Point b = ribbon.transform(to.at);
  const double end_radius = ribbon.width_at(to.time) / 2;
  const double reach = end_radius + 0.5;
  const Rect rect = Rect::touched(
      Box{std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x, b.x), std::max(a.y, b.y)}.grown(reach), size);
  if (rect.empty()) return;
  const double span = length(b - a);
  const Point along = span > 0 ? (1 / span) * (b - a) : Point{1, 0};
  const double end_strength = 1 - (ribbon.now - to.time) / ribbon.fade;
  const double time_per_pixel = span > 0 ? (to.time - from.time) / span : 0;
  const double strength_per_pixel = time_per_pixel / ribbon.fade;
  const double radius_per_pixel = ribbon.width / 2 * ribbon.taper * strength_per_pixel;
  const bool slanted = std::abs(along.y) > 1e-3;
  const double run = slanted ? along.x / along.y : 0;
  const double half_row = slanted ? reach / std::abs(along.y) : INFINITY;
  for (int y = rect.top; y < rect.bottom; ++y) {
    const double dy = y + 0.5 - a.y;
    const double crossing = a.x + dy * run;
    const auto left = static_cast<int>(std::clamp<double>(crossing - half_row, rect.left, rect.right));
    const auto right = static_cast<int>(std::clamp<double>(crossing + half_row + 1, rect.left, rect.right));
    touch(y, left, right);
    for (int x = left; x < right; ++x) {
      const double dx = x + 0.5 - a.x;
      const double forward = dx * along.x + dy * along.y;
      const double aside = dy * along.x - dx * along.y;
      const double nearest = std::min(std::max(forward, 0.0), span);
      const double beyond = forward - nearest;
      const double radius = end_radius - (span - nearest) * radius_per_pixel;
      const double distance = std::sqrt(aside * aside + beyond * beyond);
      const double coverage = std::min(distance + 0.5, radius) - std::max(distance - 0.5, -radius);
      if (coverage <= 0) continue;
      // A pixel's age counts from when the round pen last left it, so it does not show where pieces meet.
      const double left_at =
          std::min(span, forward + std::sqrt(std::max(0.0, radius * radius - aside * aside)));
      const double behind = span - std::max(left_at, 0.0);
      put(x, y, to_level(coverage * (end_strength - behind * strength_per_pixel)),
          to.time - behind * time_per_pixel);
    }
  }
}

/// The same for the pieces that end at vertices `first` to `end`, the latter excluded, as far as they are
/// drawn.
template <class Touch, class Put>
void scan_ribbon(const Ribbon& ribbon, std::size_t first, std::size_t end, Size size, const Touch& touch,
                 const Put& put) {
  const Curve& curve = *ribbon.curve;
  for (std::size_t i = first; i < std::min(end, curve.size()); ++i) {
    const Vertex& from = curve[i].jump ? curve[i] : curve[i - 1];
    if (from.time > ribbon.now) break;
    scan_piece(ribbon, from,
               curve[i].time > ribbon.now ? Vertex{point_at(curve, ribbon.now), ribbon.now} : curve[i], size,
               touch, put);
  }
}

}  // namespace pendula
