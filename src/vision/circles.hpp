#pragma once

#include <vector>

#include "vision/frame.hpp"

// Finding a bob of which nothing is known yet.
namespace pendula::vision {

struct Circle {
  Point center;
  double radius = 0;
  /// How plainly it is a thing of its own. It is lower for a shadow, a highlight or a part of something.
  double score = -1;
};

/// Of the circles that hold a point, and whose radius is in a range, the one with the clearest rim.
[[nodiscard]] Circle circle_round(const Frame& frame, const Frame& background, Point point,
                                  double least_radius, double most_radius);

/// The largest circle in each compact thing that is not a part of the background. The most striking is first.
[[nodiscard]] std::vector<Circle> blobs_in(const Frame& frame, const Frame& background);

}  // namespace pendula::vision
