#pragma once

#include <functional>
#include <vector>

#include "vision/appearance.hpp"

namespace pendula::vision {

/// The few places in `area`, of those that are allowed, where a bob with this sweep would explain most of the
/// frame. The best is first.
[[nodiscard]] std::vector<Point> likely_places(const Frame& frame, const Frame& background,
                                               const Appearance& appearance, Point sweep, const Box& area,
                                               const std::function<bool(Point)>& is_allowed);

}  // namespace pendula::vision
