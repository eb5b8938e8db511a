// The metres from a cell's tip to that of a neighbour which started a little aside.

#include <array>
#include <cmath>

#include "scene/maps/start_grid.hpp"

namespace pendula {
namespace {

constexpr double neighbour_nudge = 1e-6;

void gaps_between_tips(const StartGrid& grid, std::span<const StateRows> crowds, double* out) {
  const std::size_t count = crowds[0].count;
  std::array<std::vector<BobPose>, 2> poses;
  for (std::size_t i = 0; i < poses.size(); ++i) {
    StateRows rows = crowds[i];
    // A shaken pivot moves both tips of a chain alike.
    if (grid.system->rigid_links() != nullptr) rows.time = 0;
    poses[i].resize(count * grid.system->bob_count());
    rows.system_of(0).pose_rows(rows, poses[i].data());
  }
  for (std::size_t cell = 0, tip = poses[0].size() - count; cell < count; ++cell, ++tip)
    out[cell] = norm(poses[0][tip].place - poses[1][tip].place);
}

MapScale scale_of_gaps(const StartGrid& grid, double /*end*/) {
  // The bar starts at the gap that the nudge makes at rest.
  const System& system = *grid.system;
  std::vector<double> coordinates(system.coordinate_count());
  const Vec3 at_rest = system.points(coordinates, 0).back();
  coordinates.back() = neighbour_nudge;
  const double first_gap = norm(system.points(coordinates, 0).back() - at_rest);
  return {.range = {std::log10(first_gap > 0 ? first_gap : neighbour_nudge * system.reach()),
                    std::log10(2 * system.reach())},
          .word = "apart",
          .unit = "m"};
}

}  // namespace

MapKind divergence_map() {
  return {.nudges = {0, neighbour_nudge},
          .names = [](const StartGrid&) { return std::vector<std::string>{"separation"}; },
          .values = gaps_between_tips,
          .scale = scale_of_gaps};
}

}  // namespace pendula
