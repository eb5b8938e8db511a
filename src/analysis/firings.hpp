#pragma once

#include <vector>
#include "motion/motion.hpp"

namespace pendula {

/// All that fires within the video, in a member or in the whole that it is a part of.
[[nodiscard]] Cached<std::vector<Firing>> firings_of(const Motion& motion, MemberId id,
                                                     const Context& context);

/// Of each event of a lone typed pendulum that never fires.
void warn_of_idle_events(const Scene& scene, const Motion& motion, std::vector<Diagnostic>& warnings,
                         const Context& context);

}  // namespace pendula
