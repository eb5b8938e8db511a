#pragma once

#include <string>

#include "motion/motion.hpp"

namespace pendula {

/// Some of the rows that `simulate` writes, as CSV: those of a few members of each pendulum, at the shortest
/// round interval that keeps the table small enough to go with a page.
[[nodiscard]] std::string brief_motion_csv(const Scene& scene, const Motion& motion);

}  // namespace pendula
