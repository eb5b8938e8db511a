#pragma once

#include <functional>
#include <span>

#include "fit/fit.hpp"

namespace pendula {

/// A fit to single measurements of a whole motion, such as its period, at several values of one setting.
struct PointsTask {
  struct Point {
    double x = 0;
    double y = 0;
    /// One standard error, or 0 if none is known.
    double x_error = 0;
    double y_error = 0;
  };
  /// What a system would give at each x. It is NaN where there is no such value. `nudge` is added to a
  /// parameter once the x has been set.
  using Model = std::function<std::vector<double>(const SystemPtr& system, std::span<const double> xs,
                                                  Assignment nudge)>;

  FitTask task;
  std::vector<Point> points;
  Model model;
};

struct PointsFit {
  /// It has only its member, its values, its samples and any failure.
  Fit fit;
  /// Nothing if the points have no errors.
  std::optional<double> chi_squared;
  std::size_t degrees_of_freedom = 0;
};

/// By least squares, in which an error of x counts as the error of y that it would cause. If the points
/// scatter by more than their errors, the errors of the values grow to match.
[[nodiscard]] PointsFit fit_points(const PointsTask& task);

}  // namespace pendula
