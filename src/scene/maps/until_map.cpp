// The time at which a test first holds.

#include "scene/maps/start_grid.hpp"

namespace pendula {

MapKind until_map() {
  return {.names = [](const StartGrid&) { return std::vector<std::string>{"time"}; },
          .scale =
              [](const StartGrid& grid, double end) {
                return MapScale{.range = decades_of_waiting(*grid.system, end), .quantity = Quantity()};
              }};
}

}  // namespace pendula
