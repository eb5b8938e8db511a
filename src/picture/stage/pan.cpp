#include "picture/stage/pan.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "physics/instant.hpp"

namespace pendula {

SidewaysExtents sideways_extents(const Scene& scene, const Motion& motion,
                                 const std::vector<std::size_t>& pendulums, const Context& context) {
  if (std::ranges::any_of(pendulums, [&](std::size_t index) { return scene.pendulums[index].is_crowd(); }))
    return {};
  const int count = static_cast<int>(std::clamp(60 * motion.end(), 1.0, 1e5));
  SidewaysExtents made{std::max(motion.end(), 1e-9) / count,
                       std::vector(count + 1, Range{INFINITY, -INFINITY}), 0};
  if (const double start = scene.timeline.sim_time(0); scene.loop)
    made.ends = {start,
                 scene.loop->period ? start + *scene.loop->period : scene.timeline.sim_time(scene.duration)};
  for (const std::size_t index : pendulums) {
    const Pendulum& pendulum = scene.pendulums[index];
    for (std::size_t m = 0; m < pendulum.members.size(); ++m) {
      context.check();
      for (int i = 0; i <= count; ++i) {
        Range own{INFINITY, -INFINITY};
        for (const Vec3 point : motion[{index, m}].points_at(std::min(i * made.interval, motion.end())))
          own = own.joined({pendulum.pivot.x + point.x, pendulum.pivot.x + point.x});
        made.extents[i] = made.extents[i].joined(own);
      }
    }
  }
  for (const Range& extent : made.extents) made.widest = std::max(made.widest, extent.width());
  return made;
}

Pan::Pan(const SidewaysExtents& sideways, Range all, double width)
    : interval_(sideways.interval), middles_(sideways.extents.size(), all.at(0.5)) {
  // It is drawn tight like an elastic band, and the last rounds take out the corners where it touches.
  constexpr int rounds = 300;
  for (int round = 0; round < rounds + 6; ++round) {
    for (std::size_t i = 0; round < rounds && i < middles_.size(); ++i) {
      const Range& extent = sideways.extents[i];
      const double room = std::max(width - extent.width(), 0.0) / 2;
      middles_[i] = std::clamp(middles_[i], extent.at(0.5) - room, extent.at(0.5) + room);
    }
    double before = middles_[0];
    for (std::size_t i = 0; i < middles_.size(); ++i) {
      const double after = middles_[std::min(i + 1, middles_.size() - 1)];
      before = std::exchange(middles_[i], (before + 2 * middles_[i] + after) / 4);
    }
    if (sideways.ends) join_ends(sideways, width);
  }
}

void Pan::join_ends(const SidewaysExtents& sideways, double width) {
  const auto index_at = [&](double time) {
    return std::min(static_cast<std::size_t>(time / interval_), middles_.size() - 2);
  };
  const std::size_t first = index_at(sideways.ends.value().low);
  const std::size_t last = index_at(sideways.ends.value().high);
  const Range both = sideways.extents[first].joined(sideways.extents[last + 1]);
  const double room = (width - both.width()) / 2;
  if (room < 0) return;
  const double mean =
      std::clamp((middles_[first] + middles_[last + 1]) / 2, both.at(0.5) - room, both.at(0.5) + room);
  for (const std::size_t i : {first, first + 1, last, last + 1}) middles_[i] = mean;
}

double Pan::at(double sim_time) const {
  const double place = std::clamp(sim_time / interval_, 0.0, static_cast<double>(middles_.size() - 1));
  const std::size_t before = std::min(static_cast<std::size_t>(place), middles_.size() - 2);
  return std::lerp(middles_[before], middles_[before + 1], place - static_cast<double>(before));
}

}  // namespace pendula
