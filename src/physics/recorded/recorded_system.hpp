#pragma once

#include "physics/recorded/recording.hpp"
#include "physics/trajectory.hpp"

namespace pendula {

/// A system that has the shape and the masses of `body`, and moves as the recording says. `others` are
/// its further quantities, which win over any of the same name.
[[nodiscard]] SystemPtr recorded_system(SystemPtr body, Recording recording,
                                        const std::vector<Variable>& others = {});

/// The motion of a system that has a System::recording().
[[nodiscard]] Trajectory recorded_trajectory(const SystemPtr& system);

}  // namespace pendula
