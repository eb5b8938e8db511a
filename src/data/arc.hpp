#pragma once

#include <optional>
#include <span>
#include <vector>

namespace pendula {

struct ArcCenter {
  double x = 0;
  double y = 0;
};

/// What tracked points show of the pivot that they swing round.
struct Arc {
  /// Whether it is beyond doubt not the origin, by a hundredth of the radius or more.
  bool off_origin = false;
  /// Where it then is, unless the arc is too short to tell.
  std::optional<ArcCenter> center;
};

struct FittedCircle {
  ArcCenter center;
  double radius = 0;
  /// The standard error of the radius, as a share of it. It is infinite or NaN if the points show no circle.
  double error = 0;

  [[nodiscard]] bool shows_its_center() const { return error < 0.1; }
};

/// Points that are far from it have no say. It has the same bits on every machine.
[[nodiscard]] FittedCircle circle_through(std::vector<ArcCenter> points);

/// Of points at these angles from straight down and these distances from the origin.
[[nodiscard]] Arc arc_through(std::span<const double> angles, std::span<const double> distances);

}  // namespace pendula
