#pragma once

#include "motion/grid_motion.hpp"

namespace pendula {

/// Cells spread evenly over each view of a grid, which stand for it in checks.
class GridSample {
 public:
  static constexpr std::size_t most_cells = 64;

  /// `views` are a grid as it is at each of its rests.
  GridSample(const Context& context, const Stepping& stepping, const std::vector<StartGrid>& views,
             double end);

  [[nodiscard]] double energy_error() const { return energy_error_; }
  /// The earliest horizon among the cells, each judged as a pendulum that fills a frame of 1080 pixels.
  [[nodiscard]] double true_until(const Context& context) const;

 private:
  struct Cell {
    Stepping stepping;
    State start;
    /// In a map that times a moment, nothing after that shows.
    double shown_until = 0;
  };

  double end_;
  std::vector<Cell> cells_;
  double energy_error_ = 0;
};

/// Nearly all the values that a grid's quantity takes in such cells, up to the time `end`.
[[nodiscard]] Range range_of_values(const Context& context, const Stepping& stepping, const StartGrid& grid,
                                    double end);

}  // namespace pendula
