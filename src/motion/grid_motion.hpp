#pragma once

#include <memory>
#include <string>
#include <vector>

#include "motion/crowd.hpp"

namespace pendula {

/// The motion of a grid's cells, which consumers share.
struct GridMotion {
  /// Radians added to a cell's last angle to make its neighbour.
  static constexpr double nudge = 1e-6;

  StartGrid grid;
  Stepping stepping;
  double end;
  /// The cells, and for divergence their neighbours. Flips need neither.
  std::vector<std::shared_ptr<const Crowd>> crowds;
  /// Whether its results are worth their memory once it has been shown. Those of a zoom's many grids are not.
  bool kept;

  /// `until` is the last video time at which it is shown.
  GridMotion(const Scene& scene, const StartGrid& starts, double scene_step, const Context& context,
             double until = INFINITY);

  /// What each of a cell's values is called.
  [[nodiscard]] std::vector<std::string> names() const;
  /// Identifies all that its values depend on.
  [[nodiscard]] std::string key() const;
};

/// One consumer's place in the motion of a grid.
class GridCursor {
 public:
  explicit GridCursor(GridMotion motion);

  /// For each cell in turn: its flip time if that has come, every angle, or the metres from its tip to its
  /// neighbour's.
  [[nodiscard]] std::vector<double> values_at(double time, const Context& context);

  /// Of a flip map, also those that are still to come.
  [[nodiscard]] const std::vector<double>& flips(const Context& context);

 private:
  GridMotion motion_;
  std::shared_ptr<const std::vector<double>> flip_times_;
  std::vector<CrowdCursor> cursors_;
};

}  // namespace pendula
