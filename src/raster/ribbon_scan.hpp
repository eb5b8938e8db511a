#pragma once

#include <algorithm>
#include <cmath>
#include "pixels/vectorized.hpp"
#include "raster/patch.hpp"
#include "shapes/display_list.hpp"

namespace pendula {

// Cairo cannot vary opacity along a stroke, and separate strokes bead where they overlap. So a ribbon's
// pieces are scanned here, and each pixel keeps the most that any of them gives it.

/// Pixels that follow one another in a row.
struct PixelRun {
  static constexpr int most = 8;
  int x;
  int y;
  int count;
  /// There are `most` of each, and the levels past `count` are 0.
  const std::int32_t* levels;
  const double* times;
};

/// Calls touch(rect) for all that the piece may lie on, and put(run) for the pixels there.
template <class Touch, class Put>
void scan_piece(const Ribbon& ribbon, const Vertex& from, const Vertex& to, Size size, const Touch& touch,
                const Put& put) {
  // Unlike std::min and std::max they return values, which lets the loops over pixels be vectorised.
  const auto lesser = [](double x, double y) { return y < x ? y : x; };
  const auto greater = [](double x, double y) { return x < y ? y : x; };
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

  // Many runs are worked out in one loop with no branch, which is vectorised. GCC would make branches of
  // comparisons with a constant, so it is not shown that this is zero.
  const double zero = 0 * span;
  constexpr int most_runs = 32;
  constexpr std::size_t most_pixels = std::size_t{most_runs} * PixelRun::most;
  std::array<PixelRun, most_runs> runs;
  std::array<double, most_pixels> xs, ys, caps, times;
  std::array<std::int32_t, most_pixels> levels;
  int count = 0;
  const auto finish_runs = [&, end_time = to.time] {
    for (int i = 0; i < count * PixelRun::most; ++i) {
      const double dx = xs[i] - a.x;
      const double forward = dx * along.x + ys[i] * along.y;
      const double aside = ys[i] * along.x - dx * along.y;
      const double nearest = lesser(greater(forward, zero), span);
      const double beyond = forward - nearest;
      const double radius = end_radius - (span - nearest) * radius_per_pixel;
      const double distance = std::sqrt(aside * aside + beyond * beyond);
      const double coverage =
          greater(lesser(distance + 0.5, radius) - greater(distance - 0.5, -radius), zero);
      // A pixel's age counts from when the round pen last left it, so it does not show where pieces meet.
      const double left_at =
          lesser(span, forward + std::sqrt(greater(zero, radius * radius - aside * aside)));
      const double behind = span - greater(left_at, zero);
      const double strength =
          lesser(greater(coverage * (end_strength - behind * strength_per_pixel), zero), caps[i]);
      levels[i] = (static_cast<std::int32_t>(strength * 510) + 1) >> 1;
      times[i] = end_time - behind * time_per_pixel;
    }
    for (int i = 0; i < count; ++i) put(runs[i]);
    count = 0;
  };

  const bool is_short = rect.size().area() <= std::size_t{4} * tile_area;
  if (is_short) touch(rect);
  for (int y = rect.top; y < rect.bottom; ++y) {
    const double dy = y + 0.5 - a.y;
    const double crossing = a.x + dy * run;
    const auto column = [&](double x) { return static_cast<int>(lesser(greater(x, rect.left), rect.right)); };
    const int left = column(crossing - half_row);
    const int right = column(crossing + half_row + 1);
    if (!is_short) touch({left, y, right, y + 1});
    for (int x = left; x < right; x += PixelRun::most) {
      static constexpr std::array<double, PixelRun::most> middles{0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5};
      static constexpr std::array<double, std::size_t{2} * PixelRun::most> ones_and_zeros{1, 1, 1, 1,
                                                                                          1, 1, 1, 1};
      const int first = count * PixelRun::most;
      const int width = std::min(right - x, PixelRun::most);
      runs[count] = {x, y, width, &levels[first], &times[first]};
      for (int i = 0; i < PixelRun::most; ++i) {
        xs[first + i] = x + middles[i];
        ys[first + i] = dy;
        caps[first + i] = ones_and_zeros[PixelRun::most - width + i];
      }
      if (++count == most_runs) finish_runs();
    }
  }
  finish_runs();
}

/// The same for the pieces that end at vertices `first` to `end`, the latter excluded, as far as they are
/// drawn.
template <class Touch, class Put>
void scan_ribbon(const Ribbon& ribbon, std::size_t first, std::size_t end, Size size, const Touch& touch,
                 const Put& put) {
  const Curve& curve = *ribbon.curve;
  vectorized([&] {
    for (std::size_t i = first; i < std::min(end, curve.size()); ++i) {
      const Vertex& from = curve[i].jump ? curve[i] : curve[i - 1];
      if (from.time > ribbon.now) break;
      scan_piece(ribbon, from,
                 curve[i].time > ribbon.now ? Vertex{point_at(curve, ribbon.now), ribbon.now} : curve[i],
                 size, touch, put);
    }
  });
}

}  // namespace pendula
