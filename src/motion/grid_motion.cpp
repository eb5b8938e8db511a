#include "motion/grid_motion.hpp"

#include <algorithm>

#include "cache/cached_function.hpp"
#include "motion/first_times.hpp"
#include "motion/step_search.hpp"

namespace pendula {
namespace {

/// Where only one axis is a parameter, the cells of a row or column share their system.
Crowd::Systems systems_of_cells(const StartGrid& grid) {
  if (!grid.varies_system()) return {};
  if (grid.x.is_parameter && grid.y.is_parameter)
    return [grid](std::size_t cell) { return grid.system_of(cell); };
  const auto lines = std::make_shared<std::vector<Lazy<SystemPtr>>>(grid.x.is_parameter ? grid.cells.width
                                                                                        : grid.cells.height);
  return [grid, lines](std::size_t cell) {
    return (*lines)[grid.x.is_parameter ? cell % grid.cells.width : cell / grid.cells.width](
        [&] { return grid.system_of(cell); });
  };
}

std::shared_ptr<const Crowd> make_grid_crowd(const Context& /*context*/, const Stepping& stepping,
                                             const StartGrid& grid, std::size_t count, double nudge,
                                             Crowd::Checkpoints checkpoints) {
  const auto start_of = [grid, nudge](std::size_t cell) {
    State start = grid.start_of(cell);
    start[start.size() / 2 - 1] += nudge;
    return start;
  };
  return std::make_shared<const Crowd>(stepping, count, start_of, checkpoints, systems_of_cells(grid));
}
constexpr CachedFunction grid_crowd{"crowd", keep::in_memory, make_grid_crowd};

std::vector<double> find_first_times(const Context& context, const Stepping& stepping, const StartGrid& grid,
                                     double end) {
  const std::size_t area = grid.cells.area();
  std::vector<double> times =
      moments_in(stepping, grid, grid.is_mirrored() ? (area + 1) / 2 : area, std::identity(), end, context);
  while (times.size() < area) times.push_back(times[area - 1 - times.size()]);
  return times;
}
constexpr CachedFunction first_times_of_grid{"first times", keep::on_disk_if_slow, find_first_times};

}  // namespace

std::vector<double> moments_in(const Stepping& stepping, const StartGrid& grid, std::size_t count,
                               const std::function<std::size_t(std::size_t)>& cell_of, double end,
                               const Context& context) {
  Waiting waiting{stepping, count, [&](std::size_t i) { return grid.start_of(cell_of(i)); }, nullptr,
                  grid.quantity};
  if (const Crowd::Systems systems = systems_of_cells(grid))
    waiting.systems = [systems, &cell_of](std::size_t i) { return systems(cell_of(i)); };
  return first_times(waiting, end, grid.where, context);
}

Stepping stepping_of(const Motion& motion, const StartGrid& grid) {
  Stepping stepping = motion.run(grid.of).stepping;
  stepping.system = grid.system;
  return stepping;
}

GridMotion::GridMotion(StartGrid starts, Stepping its_stepping, const CrowdDemand& demand,
                       const Context& context, double until, std::size_t all_cells)
    : grid(std::move(starts)),
      stepping(std::move(its_stepping)),
      end(std::min(demand.sim_needed, demand.timeline.extent(until).second + 0.5)),
      kept(all_cells == 0 && (std::isinf(until) || (demand.any_order && grid.cells.area() < 50'000))) {
  const Crowd::Checkpoints checkpoints =
      kept || demand.timeline.goes_back()
          ? demand.checkpoints(stepping, std::max(grid.cells.area(), all_cells))
          : Crowd::Checkpoints{};
  for (const double nudge : grid.kind().nudges) {
    crowds.push_back(*grid_crowd(keeping(context), stepping, grid,
                                 is_halved ? (grid.cells.area() + 1) / 2 : grid.cells.area(), nudge,
                                 checkpoints));
    if (kept) demand.carry_on(fingerprint(stepping, grid, nudge), crowds.back());
  }
}

Context GridMotion::keeping(Context context) const {
  if (!kept) context.memory_cache = nullptr;
  return context;
}

GridCursor::GridCursor(GridMotion motion) : motion_(std::move(motion)) {
  for (const auto& crowd : motion_.crowds) cursors_.emplace_back(crowd, motion_.grid.where);
}

const std::vector<double>& GridCursor::moments(const Context& context) {
  if (!moments_)
    moments_ =
        first_times_of_grid(motion_.keeping(context), motion_.stepping, motion_.grid, motion_.end).value;
  return *moments_;
}

std::vector<double> GridCursor::values_at(double time, const Context& context) {
  const MapKind& kind = motion_.grid.kind();
  if (kind.times_a_moment()) {
    std::vector<double> values = moments(context);
    std::ranges::replace_if(
        values, [&](double moment) { return moment > time; }, INFINITY);
    return values;
  }
  for (CrowdCursor& cursor : cursors_) cursor.seek(time, context);
  const std::size_t width = motion_.names().size();
  std::vector<double> values(motion_.grid.cells.area() * width);
  context.for_each(motion_.crowds[0]->blocks(), [&](std::size_t block) {
    std::vector<std::vector<double>> states(cursors_.size());
    std::vector<StateRows> rows;
    const std::size_t count =
        std::min(Crowd::block_size, motion_.crowds[0]->size() - block * Crowd::block_size);
    for (std::size_t i = 0; i < cursors_.size(); ++i) {
      states[i] = cursors_[i].coordinates(block, kind.needs_rates);
      rows.push_back({cursors_[i].crowd().systems_in(block), states[i].data(), count, count, time});
    }
    kind.values(motion_.grid, rows, &values[block * Crowd::block_size * width]);
    if (!motion_.is_halved) return;
    for (double& number : states[0]) number = 0 - number;
    std::vector<double> mirrored(count * width);
    kind.values(motion_.grid, rows, mirrored.data());
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t cell = motion_.grid.cells.area() - 1 - block * Crowd::block_size - i;
      if (cell >= motion_.crowds[0]->size()) std::copy_n(&mirrored[i * width], width, &values[cell * width]);
    }
  });
  return values;
}

std::vector<double> GridCursor::placings_at(double time, const Context& context) {
  CrowdCursor& cursor = cursors_.at(0);
  cursor.seek(time, context);
  const std::size_t width = motion_.stepping.system->placing_size();
  std::vector<double> all;
  for (std::size_t block = 0; block < cursor.crowd().blocks(); ++block) {
    const std::vector<double> rows = cursor.coordinates(block);
    const std::size_t count = rows.size() / width;
    for (std::size_t i = 0; i < count * width; ++i) all.push_back(rows[i % width * count + i / width]);
  }
  return all;
}

}  // namespace pendula
