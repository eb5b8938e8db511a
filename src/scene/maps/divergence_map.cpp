// The metres from a cell's tip to that of a neighbour which started a little aside.
#include <cmath>

#include "scene/maps/map_kind.hpp"

namespace pendula {
namespace {

constexpr double neighbour_nudge = 1e-6;

void gaps_between_tips(const System& system, std::span<const std::vector<double>> coordinates, double* out) {
  std::vector<double> own(system.coordinate_count());
  std::vector<Vec3> points(system.bob_count() + 1);
  const std::size_t count = coordinates[0].size() / own.size();
  const auto tip = [&](std::size_t crowd, std::size_t cell) {
    for (std::size_t i = 0; i < own.size(); ++i) own[i] = coordinates[crowd][i * count + cell];
    system.place(own.data(), 0, points.data());
    return points.back();
  };
  for (std::size_t cell = 0; cell < count; ++cell) out[cell] = norm(tip(0, cell) - tip(1, cell));
}

MapScale scale_of_gaps(const System& system, double /*end*/) {
  // The bar starts at the gap that the nudge makes at rest.
  std::vector<double> coordinates(system.coordinate_count());
  const Vec3 at_rest = system.points(coordinates, 0).back();
  coordinates.back() = neighbour_nudge;
  const double first_gap = norm(system.points(coordinates, 0).back() - at_rest);
  return {{}, {std::log10(first_gap), std::log10(2 * system.reach())}, "apart", "m"};
}

}  // namespace

MapKind divergence_map() {
  return {.nudges = {0, neighbour_nudge},
          .names = [](const System&) { return std::vector<std::string>{"separation"}; },
          .values = gaps_between_tips,
          .scale = scale_of_gaps};
}

}  // namespace pendula
