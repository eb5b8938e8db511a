#include "motion/grid_motion.hpp"

#include <algorithm>

#include "cache/cached_function.hpp"
#include "motion/flips.hpp"
#include "motion/step_search.hpp"

namespace pendula {
namespace {

std::shared_ptr<const Crowd> make_grid_crowd(const Context& /*context*/, const Stepping& stepping,
                                             const StartGrid& grid, double nudge,
                                             Crowd::Checkpoints checkpoints) {
  const auto start_of = [grid, nudge](std::size_t cell) {
    State start = grid.start_of(cell);
    start[start.size() / 2 - 1] += nudge;
    return start;
  };
  return std::make_shared<const Crowd>(stepping, grid.cells.area(), start_of, checkpoints);
}
constexpr CachedFunction grid_crowd{"crowd", keep::in_memory, make_grid_crowd};

std::vector<double> find_flips(const Context& context, const Stepping& stepping, const StartGrid& grid,
                               double end) {
  return flip_times(
      stepping, grid.cells.area(), [&](std::size_t cell) { return grid.start_of(cell); }, end, grid.where,
      context);
}
constexpr CachedFunction flips_of_grid{"flips", keep::on_disk_if_slow, find_flips};

/// What is not kept in the memory cache goes with the last cursor that uses it.
Context keeping_only_if(bool kept, Context context) {
  if (!kept) context.memory_cache = nullptr;
  return context;
}

}  // namespace

Stepping stepping_of(const Motion& motion, const StartGrid& grid) {
  Stepping stepping = motion.run(grid.of).stepping;
  // The cells of a measured pendulum move by its equations.
  stepping.system = stepping.system->with({});
  return stepping;
}

GridMotion::GridMotion(StartGrid starts, Stepping its_stepping, const CrowdDemand& demand,
                       const Context& context, double until)
    : grid(std::move(starts)),
      stepping(std::move(its_stepping)),
      end(std::min(demand.sim_needed, demand.timeline.extent(until).second + 0.5)),
      kept(std::isinf(until) || (demand.any_order && grid.cells.area() < 50'000)) {
  const Crowd::Checkpoints checkpoints = kept || demand.timeline.goes_back()
                                             ? demand.checkpoints(stepping, grid.cells.area())
                                             : Crowd::Checkpoints{};
  for (const double nudge : grid.kind().nudges) {
    crowds.push_back(*grid_crowd(keeping_only_if(kept, context), stepping, grid, nudge, checkpoints));
    if (kept) demand.carry_on(fingerprint(stepping, grid, nudge), crowds.back());
  }
}

GridCursor::GridCursor(GridMotion motion) : motion_(std::move(motion)) {
  for (const auto& crowd : motion_.crowds) cursors_.emplace_back(crowd, motion_.grid.where);
}

const std::vector<double>& GridCursor::flips(const Context& context) {
  if (!flip_times_)
    flip_times_ =
        flips_of_grid(keeping_only_if(motion_.kept, context), motion_.stepping, motion_.grid, motion_.end)
            .value;
  return *flip_times_;
}

std::vector<double> GridCursor::values_at(double time, const Context& context) {
  const MapKind& kind = motion_.grid.kind();
  if (kind.times_flips()) {
    std::vector<double> values = flips(context);
    std::ranges::replace_if(
        values, [&](double flip) { return flip > time; }, INFINITY);
    return values;
  }
  for (CrowdCursor& cursor : cursors_) cursor.seek(time, context);
  const std::size_t width = motion_.names().size();
  std::vector<double> values(motion_.grid.cells.area() * width);
  context.for_each(motion_.crowds[0]->blocks(), [&](std::size_t block) {
    std::vector<std::vector<double>> coordinates;
    coordinates.reserve(cursors_.size());
    for (const CrowdCursor& cursor : cursors_) coordinates.push_back(cursor.coordinates(block));
    kind.values(*motion_.stepping.system, coordinates, &values[block * Crowd::block_size * width]);
  });
  return values;
}

}  // namespace pendula
