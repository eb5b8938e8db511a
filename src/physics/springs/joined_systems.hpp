#pragma once

#include <vector>

#include "physics/events/assembly.hpp"
#include "physics/system.hpp"

namespace pendula {

/// Why no spring can pull a system, as in "is measured", or nothing if one can.
[[nodiscard]] std::string obstacle_to_spring(const System& system);

/// Where the last bob of one that a spring can pull hangs without it, from its pivot.
[[nodiscard]] Vec2 hanging_tip(const System& system);

/// The system of each part of an assembly, as a part of one System::whole(). Here every part has its start.
[[nodiscard]] std::vector<SystemPtr> joined(Assembly assembly);

}  // namespace pendula
