#pragma once

#include "keys/table.hpp"
#include "scene/scene.hpp"

namespace pendula {

struct PartingKeys {
  Section section{"parting", "`[parting]`"};
  Key<double> distance{section,
                       "distance",
                       "How far apart the last bobs of two pendulums must be to count as parted.",
                       {.otherwise = "a fortieth of the reach", .bounds = positive, .unit = "m"}};
  Key<double> sim_duration{section,
                           "sim_duration",
                           "The simulated time for which they must then stay that far apart.",
                           {.fallback = 0, .bounds = any_time, .unit = "s"}};

  [[nodiscard]] PartingRule read(const Table& table) const {
    return {table.given(distance), table[sim_duration]};
  }
};

}  // namespace pendula
