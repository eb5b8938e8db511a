// Any quantity now.

#include "scene/maps/start_grid.hpp"

namespace pendula {

MapKind value_map() {
  return {.nudges = {0},
          .names = [](const StartGrid&) { return std::vector<std::string>{"value"}; },
          .values = [](const StartGrid& grid, std::span<const StateRows> crowds,
                       double* out) { grid.quantity.value()(crowds[0], out); },
          .scale =
              [](const StartGrid& grid, double /*end*/) {
                return MapScale{.form = MapScale::Form::linear, .quantity = grid.quantity.value().quantity};
              },
          .needs_rates = true};
}

}  // namespace pendula
