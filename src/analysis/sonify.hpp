#pragma once

#include "elements/sonification.hpp"
#include "motion/motion.hpp"
#include "sound/score.hpp"

namespace pendula {

/// What a [[sound]] plays through its scene, from the whole motion.
[[nodiscard]] Score compose(const Instance<Sonification>& sound, const Scene& scene, const Motion& motion,
                            std::vector<Diagnostic>& warnings, const Context& context);

}  // namespace pendula
