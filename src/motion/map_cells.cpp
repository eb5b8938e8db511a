#include "motion/map_cells.hpp"

#include <numbers>
#include <numeric>

#include "motion/step.hpp"
#include "physics/energy.hpp"

namespace pendula {
namespace {

using std::numbers::pi;

/// Steps one batch until every member has flipped, dropping each as it does.
/// Returns a member whose state stopped being finite, if there is one.
std::optional<std::size_t> run_to_flips(const Stepping& stepping, Batch& batch,
                                        std::vector<std::size_t>& cells, double end,
                                        std::vector<double>& times, const Context& context) {
  const std::int64_t steps = StepTime(end, stepping.step).steps_needed();
  for (std::int64_t k = 0; k < steps && batch.size() > 0; ++k) {
    context.check();
    batch.advance(stepping, {k, 1});
    for (std::size_t link = 0; link < batch.links(); ++link) {
      const double* theta = batch.theta(link);
      for (std::size_t i = batch.size(); i-- > 0;) {
        const double past = std::abs(theta[i]) - pi;
        if (past <= 0) continue;
        if (!std::isfinite(past)) return cells[i];
        const double since = std::min(past / std::abs(batch.omega(link)[i]), stepping.step);
        times[cells[i]] = static_cast<double>(k + 1) * stepping.step - since;
        batch.remove(i);
        cells[i] = cells[batch.size()];
      }
    }
  }
  return std::nullopt;
}

}  // namespace

Vec2 cell_position(const Map& map, std::size_t cell) {
  const std::size_t row = cell / map.cells.width;
  const std::size_t column = cell % map.cells.width;
  return {map.x.range.at((static_cast<double>(column) + 0.5) / map.cells.width),
          map.y.range.at(1 - (static_cast<double>(row) + 0.5) / map.cells.height)};
}

State cell_start(const Scene& scene, const Map& map, std::size_t cell) {
  State start = scene.member(map.of).start;
  const auto set = [&](const Quantity& quantity, double value) {
    (quantity.kind == Quantity::Kind::theta ? start.theta : start.omega)[quantity.link] =
        quantity.degrees ? value * (pi / 180) : value;
  };
  const Vec2 position = cell_position(map, cell);
  set(map.x.quantity, position.x);
  set(map.y.quantity, position.y);
  return start;
}

Stepping stepping_of(const Scene& scene, const Map& map, double scene_step) {
  const Pendulum& pendulum = scene.pendulums[map.of.pendulum];
  return {scene.member(map.of).chain, pendulum.step.value_or(scene_step), pendulum.method};
}

bool cannot_flip(const Stepping& stepping, const State& start) {
  // A drive adds energy, and so do the errors of Euler's methods.
  return stepping.chain.forces.only_gravity_and_losses() && stepping.method == Method::rk4 &&
         energy(stepping.chain, start).total() < flip_energy(stepping.chain);
}

std::vector<double> flip_times(const Stepping& stepping, std::size_t count, const Crowd::Starts& starts,
                               double end, const Location& where, const Context& context, bool shortcut) {
  const Chain& chain = stepping.chain;
  std::vector<double> times(count, INFINITY);
  constexpr std::size_t block_size = 1024;
  const std::size_t blocks = (count + block_size - 1) / block_size;
  std::atomic<std::size_t> finished = 0;
  context.for_each(blocks, [&](std::size_t block) {
    std::vector<std::size_t> cells;
    std::vector<State> states;
    for (std::size_t cell = block * block_size; cell < std::min(count, (block + 1) * block_size); ++cell) {
      State start = starts(cell);
      for (double& angle : start.theta) angle = std::remainder(angle, 2 * pi);
      if (shortcut && cannot_flip(stepping, start)) continue;
      cells.push_back(cell);
      states.push_back(std::move(start));
    }
    Batch batch(chain.links(), cells.size());
    for (std::size_t i = 0; i < cells.size(); ++i) batch.set(i, states[i]);
    if (const auto lost = run_to_flips(stepping, batch, cells, end, times, context)) {
      throw divergence(stepping, starts(*lost), where, end, context);
    }
    context.progress("mapping", static_cast<double>(++finished) / static_cast<double>(blocks), 1);
  });
  return times;
}

MapCells::MapCells(const Scene& scene, const Map& map, double scene_step)
    : scene_(scene), map_(map), stepping_(stepping_of(scene, map, scene_step)) {
  const auto add_crowd = [&](double offset) {
    const auto starts = [&scene, &map, offset](std::size_t cell) {
      State start = cell_start(scene, map, cell);
      start.theta.back() += offset;
      return start;
    };
    crowds_.emplace_back(stepping_, map.cells.area(), starts, scene.timeline, map.where);
  };
  if (map.kind != Map::Kind::flip) add_crowd(0);
  if (map.kind == Map::Kind::divergence) add_crowd(nudge);
}

std::vector<std::string> MapCells::names() const {
  if (map_.kind == Map::Kind::flip) return {"flip_time"};
  if (map_.kind == Map::Kind::divergence) return {"separation"};
  std::vector<std::string> names;
  for (std::size_t link = 1; link <= stepping_.chain.links(); ++link)
    names.push_back("theta" + std::to_string(link));
  return names;
}

std::vector<double> MapCells::values_at(double time, const Context& context) {
  if (map_.kind == Map::Kind::flip) {
    if (flip_times_.empty()) {
      flip_times_ = flip_times(
          stepping_, map_.cells.area(), [&](std::size_t cell) { return cell_start(scene_, map_, cell); },
          scene_.timeline.sim_end(), map_.where, context);
    }
    std::vector<double> values = flip_times_;
    std::ranges::replace_if(
        values, [&](double flip) { return flip > time; }, INFINITY);
    return values;
  }
  for (Crowd& crowd : crowds_) crowd.seek(time, context);
  const std::size_t links = stepping_.chain.links();
  const std::size_t width = names().size();
  std::vector<double> values(map_.cells.area() * width);
  context.for_each(crowds_[0].blocks(), [&](std::size_t block) {
    const std::vector<double> angles = crowds_[0].angles(block);
    const std::vector<double> beside =
        map_.kind == Map::Kind::divergence ? crowds_[1].angles(block) : std::vector<double>{};
    const std::size_t count = angles.size() / links;
    for (std::size_t i = 0; i < count; ++i) {
      double* cell = &values[(block * Crowd::block_size + i) * width];
      Vec2 gap;
      for (std::size_t link = 0; link < links; ++link) {
        const double angle = angles[link * count + i];
        if (beside.empty()) {
          cell[link] = angle;
          continue;
        }
        const double other = beside[link * count + i];
        gap = gap + stepping_.chain.lengths[link] *
                        Vec2{std::sin(angle) - std::sin(other), std::cos(angle) - std::cos(other)};
      }
      if (!beside.empty()) *cell = norm(gap);
    }
  });
  return values;
}

}  // namespace pendula
