// Every angle now.

#include <numbers>

#include "scene/maps/start_grid.hpp"

namespace pendula {
namespace {

std::vector<std::string> angle_names(const StartGrid& grid) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < grid.system->coordinate_count(); ++i)
    names.push_back(grid.system->structure().state[i].name());
  return names;
}

void angles_by_cell(const StartGrid& grid, std::span<const StateRows> crowds, double* out) {
  const std::size_t n = grid.system->coordinate_count();
  for (std::size_t cell = 0; cell < crowds[0].count; ++cell) {
    for (std::size_t i = 0; i < n; ++i) *out++ = crowds[0].values[i * crowds[0].stride + cell];
  }
}

MapScale scale_of_last_angle(const StartGrid& grid, double /*end*/) {
  return {
      MapScale::Form::angle,
      {-std::numbers::pi, std::numbers::pi},
      Quantity{grid.system->structure().state[grid.system->coordinate_count() - 1], Quantity::Of::pendulum}};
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
