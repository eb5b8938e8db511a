#pragma once

#include <vector>

#include "vision/frame.hpp"

namespace pendula::vision {

/// Where a bob has been, and how fast it went there.
class Route {
 public:
  /// A place within `spacing` of an earlier one counts as that one.
  void add(Point place, Point velocity, double spacing);

  /// Holds all of it.
  [[nodiscard]] const Box& box() const { return box_; }
  [[nodiscard]] double extent() const { return std::hypot(box_.width(), box_.height()); }
  [[nodiscard]] double top_speed() const { return top_speed_; }
  /// The last that it had near there, which may have been the other way.
  [[nodiscard]] Point velocity_near(Point place) const;

  /// Whether it plainly lies on no circle, as the route of a simple pendulum does.
  [[nodiscard]] bool wanders() const;
  /// False if it lies on a circle, and this place is further than `slack` from that.
  [[nodiscard]] bool could_reach(Point place, double slack) const;

 private:
  struct Stop {
    Point place;
    Point velocity;
  };
  [[nodiscard]] cv::Matx41d terms_of(Point place) const;
  [[nodiscard]] double distance_from_circle(Point place) const;
  void fit_circle();

  std::vector<Stop> stops_;
  Box box_;
  double top_speed_ = 0;
  /// The factors of x² + y², x, y and 1 whose sum is 0 on the circle, which can be a straight line too.
  cv::Matx41d circle_;
  Point origin_;
  double scale_ = 1;
  double scatter_ = 0;
};

}  // namespace pendula::vision
