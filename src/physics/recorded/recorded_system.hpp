#pragma once

#include "physics/recorded/recording.hpp"
#include "physics/trajectory.hpp"

namespace pendula {

/// A system that has the shape and the masses of `body`, and moves as the recording says.
[[nodiscard]] SystemPtr recorded_system(SystemPtr body, Recording recording);

/// The motion of a system that has a System::recording().
[[nodiscard]] Trajectory recorded_trajectory(const SystemPtr& system);

}  // namespace pendula
