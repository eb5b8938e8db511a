#include "analysis/grid_sample.hpp"

#include <algorithm>
#include <cmath>

#include "motion/flips.hpp"
#include "motion/step_search.hpp"
#include "physics/measures/sensitivity.hpp"

namespace pendula {
namespace {

/// A rank-1 lattice: no two cells share a row or column, and none mirrors another through the middle.
std::size_t cell_number(Size cells, std::size_t index) {
  constexpr std::size_t count = GridSample::most_cells;
  if (cells.area() <= count) return index;
  const std::size_t column = (4 * index + 1) * cells.width / (4 * count);
  const std::size_t row = (4 * (index * 27 % count) + 1) * cells.height / (4 * count);
  return row * cells.width + column;
}

}  // namespace

GridSample::GridSample(const Context& context, Stepping stepping, const std::vector<StartGrid>& views,
                       double end)
    : stepping_(std::move(stepping)), end_(end) {
  const StartGrid& grid = views[0];
  for (const StartGrid& view : views) {
    for (std::size_t i = 0; i < std::min(most_cells, grid.cells.area()); ++i)
      cells_.push_back({view.start_of(cell_number(grid.cells, i)), end_});
  }
  if (grid.kind().times_flips()) {
    std::erase_if(cells_, [&](const Cell& cell) { return cannot_flip(stepping_, cell.start); });
    const std::vector<double> flips = flip_times(
        stepping_, cells_.size(), [&](std::size_t i) { return cells_[i].start; }, end_, grid.where,
        context.quiet());
    for (std::size_t i = 0; i < cells_.size(); ++i) cells_[i].shown_until = std::min(flips[i], end_);
  }
  std::vector<double> errors(cells_.size());
  context.for_each(cells_.size(), [&](std::size_t i) {
    try {
      errors[i] = Trajectory(stepping_, cells_[i].start, cells_[i].shown_until, 4096, [&](double) {
                    context.check();
                  }).energy_error();
    } catch (const Diverged& diverged) {
      throw divergence(stepping_, cells_[i].start, grid.where, diverged.time, context);
    }
  });
  for (const double error : errors) energy_error_ = std::max(energy_error_, error);
}

double GridSample::true_until(const Context& context) const {
  double earliest = end_;
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    // Only a horizon before the earliest so far is of interest.
    const double until = std::min(earliest, cells_[i].shown_until);
    const double horizon = pendula::true_until(
        stepping_, cells_[i].start, until, 2 * stepping_.system->reach() / 1080, [&](double) {
          context.progress("finding the horizon", static_cast<double>(i) / static_cast<double>(cells_.size()),
                           1);
        });
    if (horizon < until) earliest = horizon;
  }
  return earliest;
}

}  // namespace pendula
