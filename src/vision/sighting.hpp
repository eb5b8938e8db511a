#pragma once

#include "vision/appearance.hpp"

namespace pendula::vision {

/// A bob, moved by least squares to where it best explains a frame.
struct Sighting {
  Smear smear;
  /// Of all that differs from the background where the bob is, beyond noise, the share that it leaves
  /// unexplained.
  double misfit = 1;
  /// How much of the bob shows: 1 if it is as strong as it should be.
  double strength = 0;
  /// The same for its edges, whatever the background. What is only missing from that has none.
  double relief = 0;
  /// The standard error of its place, in pixels, in the worst direction.
  double error = INFINITY;
  /// The sum of the squares of what it changes in the picture, and of what a move of a pixel would change.
  double contrast = 0;
  double sharpness = 0;

  /// The background as it is in this frame, the bob alone, and what the two leave of the frame.
  cv::Mat4f behind;
  cv::Mat4f drawn;
  Patch residuals;

  /// How far it should go towards a slightly different smear: 1 for all the way.
  [[nodiscard]] double pull_towards(const Smear& other, const Appearance& appearance) const;
};

/// The guess must be within about half of the radius.
[[nodiscard]] Sighting sight(const Frame& frame, const Frame& background, const Appearance& appearance,
                             const Smear& guess);

}  // namespace pendula::vision
