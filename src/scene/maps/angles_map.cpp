// Every angle now.
#include <numbers>

#include "scene/maps/map_kind.hpp"

namespace pendula {
namespace {

std::vector<std::string> angle_names(const System& system) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < system.coordinate_count(); ++i)
    names.push_back(system.structure().state[i].name());
  return names;
}

void angles_by_cell(const System& system, std::span<const std::vector<double>> angles, double* out) {
  const std::size_t n = system.coordinate_count();
  const std::size_t count = angles[0].size() / n;
  for (std::size_t cell = 0; cell < count; ++cell) {
    for (std::size_t i = 0; i < n; ++i) *out++ = angles[0][i * count + cell];
  }
}

MapScale scale_of_last_angle(const System& system, double /*end*/) {
  return {Quantity{system.structure().state[system.coordinate_count() - 1], Quantity::Of::pendulum},
          {-std::numbers::pi, std::numbers::pi}};
}

}  // namespace

MapKind angles_map() {
  return {.nudges = {0},
          .names = angle_names,
          .values = angles_by_cell,
          .scale = scale_of_last_angle,
          .own_colors = true,
          .needs_angles = true};
}

}  // namespace pendula
