// Which of some points the last bob is nearest to now, counted from 1.

#include <algorithm>

#include "scene/maps/start_grid.hpp"

namespace pendula {
namespace {

void nearest_points(const StartGrid& grid, std::span<const StateRows> crowds, double* out) {
  const StateRows& rows = crowds[0];
  std::vector<BobPose> poses(rows.count * grid.system->bob_count());
  rows.system_of(0).pose_rows(rows, poses.data());
  for (const BobPose& tip : std::span(poses).last(rows.count)) {
    const auto nearest = std::ranges::min_element(
        grid.points, {}, [&](Vec3 point) { return dot(point - tip.place, point - tip.place); });
    *out++ = static_cast<double>(nearest - grid.points.begin() + 1);
  }
}

}  // namespace

MapKind nearest_map() {
  return {.nudges = {0},
          .names = [](const StartGrid&) { return std::vector<std::string>{"nearest"}; },
          .values = nearest_points,
          .scale =
              [](const StartGrid& grid, double /*end*/) {
                return MapScale{MapScale::Form::choice, {0.5, static_cast<double>(grid.points.size()) + 0.5}};
              },
          .own_colors = true};
}

}  // namespace pendula
