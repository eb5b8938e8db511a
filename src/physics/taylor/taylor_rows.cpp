#include "physics/taylor/taylor_rows.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "physics/taylor/taylor_lanes.hpp"

namespace pendula {
namespace {

using std::numbers::pi;

/// Steps these members until is_done(lanes, lane, member). Each starts from its share of `nodes`.
template <class IsDone>
void run_alike(const TaylorRows& all, std::span<const std::size_t> members, double target,
               std::span<const double> nodes, const IsDone& is_done) {
  const bool shared = all.systems.size() == 1;
  TaylorLanes lanes(*all.systems[shared ? 0 : members[0]], all.scheme,
                    members.size() > 1 ? all.set : InstructionSet::scalar);
  lanes.set_target(target);
  constexpr std::size_t idle = SIZE_MAX;
  std::array<std::size_t, widest_lanes> on_lane{};
  std::size_t next = 0;
  const auto fill = [&](std::size_t lane) {
    on_lane[lane] = next < members.size() ? members[next++] : idle;
    if (on_lane[lane] == idle) return;
    if (!shared) lanes.set_system(lane, *all.systems[on_lane[lane]]);
    lanes.set_node(lane, &nodes[nodes.size() / all.rows.count * on_lane[lane]]);
  };
  for (std::size_t lane = 0; lane < lanes.width(); ++lane) fill(lane);
  for (std::size_t finished = 0; finished < members.size();) {
    lanes.take_step();
    for (std::size_t lane = 0; lane < lanes.width(); ++lane) {
      if (on_lane[lane] == idle || !is_done(lanes, lane, on_lane[lane])) continue;
      ++finished;
      fill(lane);
    }
  }
}

template <class IsDone>
void run_all(const TaylorRows& all, double target, std::span<const double> nodes, const IsDone& is_done) {
  std::vector<std::size_t> left(all.rows.count);
  for (std::size_t i = 0; i < left.size(); ++i) left[i] = i;
  while (!left.empty()) {
    const auto alike =
        all.systems.size() == 1
            ? left.end()
            : std::stable_partition(left.begin(), left.end(), [&, first = left[0]](std::size_t member) {
                return all.systems[first]->steps_beside(*all.systems[member]);
              });
    run_alike(all, {left.begin(), alike}, target, nodes, is_done);
    left.erase(left.begin(), alike);
  }
}

/// The time between these at which a number that starts on one side of a level reaches it.
double crossing(const TaylorLanes& lanes, std::size_t lane, std::size_t number, double level, double early,
                double late) {
  double before = lanes.number_at(lane, number, early) - level;
  double after = lanes.number_at(lane, number, late) - level;
  double time = early;
  // The Illinois method.
  for (int tries = 0; tries < 40 && std::abs(after) > 1e-12; ++tries) {
    time = (early * after - late * before) / (after - before);
    const double now = lanes.number_at(lane, number, time) - level;
    if (now * after < 0) {
      early = late;
      before = after;
    } else {
      before /= 2;
    }
    late = time;
    after = now;
  }
  return late;
}

/// An angle can pass the top and come back within one step. This has no branch, since it is asked at every
/// step.
bool may_flip(const TaylorLanes& lanes, std::size_t lane, std::size_t angle, std::size_t coordinates) {
  const std::size_t rate = coordinates + angle;
  const double turns_back = lanes.start(lane, rate) * lanes.end(lane, rate);
  const double swing = 2 * (lanes.to(lane) - lanes.from(lane)) * std::abs(lanes.end(lane, rate));
  return std::abs(lanes.end(lane, angle)) + swing * static_cast<int>(turns_back < 0) > pi;
}

double flip_in_step(const TaylorLanes& lanes, std::size_t lane, std::size_t angle, std::size_t coordinates) {
  // A coordinate of first order has no rate among the variables.
  const bool has_rate = coordinates + angle + 1 < lanes.node_size();
  double last = lanes.end(lane, angle);
  double until = lanes.to(lane);
  if (has_rate ? !may_flip(lanes, lane, angle, coordinates) : !(std::abs(last) > pi)) return INFINITY;
  if (std::abs(last) <= pi) {
    until = crossing(lanes, lane, coordinates + angle, 0, lanes.from(lane), until);
    last = lanes.number_at(lane, angle, until);
    if (std::abs(last) <= pi) return INFINITY;
  }
  return crossing(lanes, lane, angle, std::copysign(pi, last), lanes.from(lane), until);
}

/// Each member's node at time 0.
std::vector<double> first_nodes(const TaylorRows& all, std::size_t size) {
  std::vector<double> nodes(all.rows.count * size);
  for (std::size_t member = 0; member < all.rows.count; ++member) {
    for (std::size_t i = 0; i + 1 < size; ++i)
      nodes[member * size + i] = all.rows.values[i * all.rows.stride + member];
  }
  return nodes;
}

}  // namespace

void TaylorRows::advance(double interval, StepRange steps, std::vector<double>& nodes,
                         double* history) const {
  if (steps.count == 0 || rows.count == 0) return;
  const std::size_t size = systems[0]->taylor_series()->plan()->variable_count();
  const std::size_t numbers = systems[0]->state_size();
  if (nodes.empty()) nodes = first_nodes(*this, size);
  const auto time_of = [&](std::int64_t taken) {
    return static_cast<double>(steps.first + taken) * interval;
  };
  const double target = time_of(steps.count);
  std::vector<std::int64_t> stored(history != nullptr ? rows.count : 0);

  run_all(*this, target, nodes, [&](const TaylorLanes& lanes, std::size_t lane, std::size_t member) {
    const bool has_failed = lanes.has_failed(lane);
    for (; history != nullptr && stored[member] < steps.count; ++stored[member]) {
      const double time = time_of(stored[member] + 1);
      if (!has_failed && time >= lanes.to(lane)) break;
      for (std::size_t i = 0; i < numbers; ++i)
        history[(stored[member] * numbers + i) * rows.stride + member] =
            has_failed ? NAN : lanes.number_at(lane, i, time);
    }
    if (!has_failed && lanes.to(lane) <= target) return false;
    for (std::size_t i = 0; i < numbers; ++i)
      rows.values[i * rows.stride + member] = has_failed ? NAN : lanes.sample(lane, i);
    for (std::size_t i = 0; i < size; ++i) nodes[size * member + i] = lanes.start(lane, i);
    return true;
  });
}

std::vector<double> TaylorRows::first_flips(double end, const Monitor& monitor) const {
  std::vector<double> times(rows.count);
  if (rows.count == 0) return times;
  const std::size_t size = systems[0]->taylor_series()->plan()->variable_count();
  const std::size_t coordinates = systems[0]->coordinate_count();
  const std::vector<double> nodes = first_nodes(*this, size);
  std::uint64_t looks = 0;
  run_all(*this, INFINITY, nodes, [&](const TaylorLanes& lanes, std::size_t lane, std::size_t member) {
    if (++looks % 65536 == 0) monitor(0);
    double first = INFINITY;
    for (std::size_t angle = 0; angle < coordinates; ++angle)
      first = std::min(first, flip_in_step(lanes, lane, angle, coordinates));
    const bool has_failed = lanes.has_failed(lane);
    if (!has_failed && first > end && lanes.to(lane) <= end) return false;
    times[member] = has_failed ? NAN : first <= end ? first : INFINITY;
    return true;
  });
  return times;
}

}  // namespace pendula
