#pragma once

#include <span>

#include "vision/frame.hpp"

namespace pendula::vision {

/// Where a bob is while the shutter is open: a circle that moves by `sweep` about its centre.
struct Smear {
  Point center;
  double radius = 0;
  Point sweep;

  [[nodiscard]] Box box() const {
    Box all = around(center - 0.5 * sweep, radius);
    all.include(around(center + 0.5 * sweep, radius));
    return all;
  }
};

/// The picture with nothing moving in it: for each pixel, the median of frames from all over the video.
[[nodiscard]] Frame background_of(const Job& job);

/// Brings the background in `area` nearer to a frame, but for where bobs are. So it follows the light, and a
/// camera that drifts.
void refresh(Frame& background, const Frame& frame, const Box& area, std::span<const Smear> bobs);

/// A bob that stands still for most of the video is a part of the median. If this one is, it is painted out.
void paint_out(Frame& background, const Frame& frame, const Smear& bob);

}  // namespace pendula::vision
