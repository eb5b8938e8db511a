#include "analysis/grid_sample.hpp"

#include <algorithm>
#include <cmath>

#include "cache/cached_function.hpp"
#include "motion/first_times.hpp"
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

Range find_value_range(const Context& context, const Stepping& stepping, const std::vector<StartGrid>& views,
                       double end) {
  const std::size_t cells = std::min(GridSample::most_cells, views[0].cells.area());
  constexpr int looks = 100;
  std::vector<double> values(views.size() * cells * (looks + 1));
  context.for_each(views.size() * cells, [&](std::size_t i) {
    const StartGrid& view = views[i / cells];
    const std::size_t cell = cell_number(view.cells, i % cells);
    const Stepping own = stepping.of(view.system_of(cell));
    try {
      const Trajectory motion(own, view.start_of(cell), end, 4096, [&](double) { context.check(); });
      for (int look = 0; look <= looks; ++look) {
        const double time = end * look / looks;
        const State state = motion.state_at(time);
        view.quantity.value()({.systems = {&own.system, 1}, .values = state.data(), .time = time},
                              &values[i * (looks + 1) + look]);
      }
    } catch (const Diverged& diverged) {
      throw divergence(own, view.start_of(cell), view.where, diverged.time, context);
    }
  });
  std::erase_if(values, [](double value) { return !std::isfinite(value); });
  if (values.empty()) return {0, 1};
  std::ranges::sort(values);
  // A few wild values must not take all the colours.
  const std::size_t wild = values.size() / 200;
  const Range range{values[wild], values[values.size() - 1 - wild]};
  return range.width() > 1e-12 * range.magnitude() ? range : Range{range.low - 1, range.high + 1};
}

constexpr CachedFunction value_range{"map range", keep::on_disk_if_slow, find_value_range};

}  // namespace

GridSample::GridSample(const Context& context, const Stepping& stepping, const std::vector<StartGrid>& views,
                       double end)
    : end_(end) {
  const StartGrid& grid = views[0];
  for (const StartGrid& view : views) {
    for (std::size_t i = 0; i < std::min(most_cells, grid.cells.area()); ++i)
      cells_.push_back({stepping.of(view.system_of(cell_number(grid.cells, i))),
                        view.start_of(cell_number(grid.cells, i)), end_});
  }
  if (grid.kind().times_a_moment()) {
    if (!grid.quantity)
      std::erase_if(cells_, [&](const Cell& cell) { return cannot_flip(cell.stepping, cell.start); });
    const std::vector<double> moments =
        first_times({stepping, cells_.size(), [&](std::size_t i) { return cells_[i].start; },
                     [&](std::size_t i) { return cells_[i].stepping.system; }, grid.quantity},
                    end_, grid.where, context.quiet());
    for (std::size_t i = 0; i < cells_.size(); ++i) cells_[i].shown_until = std::min(moments[i], end_);
  }
  std::vector<double> errors(cells_.size());
  context.for_each(cells_.size(), [&](std::size_t i) {
    try {
      errors[i] = Trajectory(cells_[i].stepping, cells_[i].start, cells_[i].shown_until, 4096, [&](double) {
                    context.check();
                  }).energy_error();
    } catch (const Diverged& diverged) {
      throw divergence(cells_[i].stepping, cells_[i].start, grid.where, diverged.time, context);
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
        cells_[i].stepping, cells_[i].start, until, 2 * cells_[i].stepping.system->reach() / 1080,
        [&](double) {
          context.progress("finding the horizon", static_cast<double>(i) / static_cast<double>(cells_.size()),
                           1);
        });
    if (horizon < until) earliest = horizon;
  }
  return earliest;
}

Range range_of_values(const Context& context, const Stepping& stepping, const StartGrid& grid, double end) {
  std::vector<StartGrid> views;
  for (const MapView& view : grid.rests()) views.push_back(grid.showing(view));
  return *value_range(context, stepping, views, end);
}

}  // namespace pendula
