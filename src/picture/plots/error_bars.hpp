#pragma once

#include "shapes/display_list.hpp"

namespace pendula {

/// A dot at `at`, with a bar to each side of `errors` that is not at the dot. `unit` is the pixels in a
/// point.
inline void add_error_bars(DisplayList& list, Point at, const Box& errors, double unit, const Color& color,
                           const Box& clip = everywhere) {
  const double cap = 7 * unit;
  Path bars;
  if (errors.height() > 0) {
    bars.segment({at.x, errors.top}, {at.x, errors.bottom});
    for (const double y : {errors.top, errors.bottom}) bars.segment({at.x - cap, y}, {at.x + cap, y});
  }
  if (errors.width() > 0) {
    bars.segment({errors.left, at.y}, {errors.right, at.y});
    for (const double x : {errors.left, errors.right}) bars.segment({x, at.y - cap}, {x, at.y + cap});
  }
  if (!bars.empty()) list.push_back(stroked(bars, 2 * unit, color, clip));
  list.push_back(filled(Path().circle(at, 5 * unit), color, clip));
}

}  // namespace pendula
