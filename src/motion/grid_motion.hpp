#pragma once

#include <memory>
#include <string>
#include <vector>

#include "motion/crowd.hpp"

namespace pendula {

/// The motion of a grid's cells, which consumers share.
struct GridMotion {
  StartGrid grid;
  Stepping stepping;
  double end;
  /// One for each of its kind's nudges.
  std::vector<std::shared_ptr<const Crowd>> crowds;
  /// Whether its results are worth their memory once it has been shown. Those of a zoom's many grids are not.
  bool kept;
  /// If it is mirrored, only the first half of its cells are stepped.
  bool is_halved = grid.is_mirrored();

  /// `until` is the last video time at which it is shown. A tile of a larger grid says how many cells that
  /// has.
  GridMotion(StartGrid starts, Stepping its_stepping, const CrowdDemand& demand, const Context& context,
             double until = INFINITY, std::size_t all_cells = 0);

  /// The context for its results. Unless they are `kept`, they go with the last cursor that uses them.
  [[nodiscard]] Context keeping(Context context) const;
  /// What each of a cell's values is called.
  [[nodiscard]] std::vector<std::string> names() const { return grid.kind().names(grid); }
};

/// For a map that times a moment: when that comes in each of some cells, or infinity.
[[nodiscard]] std::vector<double> moments_in(const Stepping& stepping, const StartGrid& grid,
                                             std::size_t count,
                                             const std::function<std::size_t(std::size_t)>& cell_of,
                                             double end, const Context& context);

[[nodiscard]] Stepping stepping_of(const Motion& motion, const StartGrid& grid);

/// One consumer's place in the motion of a grid.
class GridCursor {
 public:
  explicit GridCursor(GridMotion motion);

  /// For each cell in turn. A moment that is still to come is infinite.
  [[nodiscard]] std::vector<double> values_at(double time, const Context& context);

  /// Of a map that steps a crowd: for each cell in turn, the numbers that say where its points are.
  [[nodiscard]] std::vector<double> placings_at(double time, const Context& context);
  /// Of a map that times a moment, also those that are still to come.
  [[nodiscard]] const std::vector<double>& moments(const Context& context);

 private:
  GridMotion motion_;
  std::shared_ptr<const std::vector<double>> moments_;
  std::vector<CrowdCursor> cursors_;
};

}  // namespace pendula
