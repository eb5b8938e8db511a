#pragma once

#include <vector>
#include "physics/events/assembly.hpp"
#include "physics/system.hpp"

namespace pendula {

/// A system that offers a Mechanism, with its limits at work.
[[nodiscard]] SystemPtr with_events(SystemPtr smooth);

/// The same as it is without them.
[[nodiscard]] SystemPtr without_events(const SystemPtr& system);

/// The system of each part of an assembly, as a part of one System::whole(). Here every part has its start.
[[nodiscard]] std::vector<SystemPtr> joined_by_events(Assembly assembly);

}  // namespace pendula
