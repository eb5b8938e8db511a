// The time at which an angle first passes over the top.

#include <algorithm>
#include <cmath>

#include "scene/maps/start_grid.hpp"

namespace pendula {

MapKind flip_map() {
  return {.names = [](const StartGrid&) { return std::vector<std::string>{"flip_time"}; },
          .scale =
              [](const StartGrid& grid, double end) {
                return MapScale{
                    .range = decades_of_waiting(*grid.system, end), .word = "first_flip", .unit = "s"};
              },
          .needs_angles = true};
}

Range decades_of_waiting(const System& system, double end) {
  const double fall = std::isfinite(system.fall_seconds()) ? system.fall_seconds() : end / 100 + 1e-3;
  return {std::log10(fall), std::log10(std::max(end, 2 * fall))};
}

}  // namespace pendula
