// The time at which an angle first passes over the top.
#include <algorithm>
#include <cmath>

#include "scene/maps/map_kind.hpp"

namespace pendula {

MapKind flip_map() {
  return {
      .names = [](const System&) { return std::vector<std::string>{"flip_time"}; },
      .scale =
          [](const System& system, double end) {
            // Flip times spread over decades, from the time of a fall to the end of the video.
            const double fall =
                std::isfinite(system.fall_seconds()) ? system.fall_seconds() : end / 100 + 1e-3;
            return MapScale{{}, {std::log10(fall), std::log10(std::max(end, 2 * fall))}, "first_flip", "s"};
          },
      .needs_angles = true};
}

}  // namespace pendula
