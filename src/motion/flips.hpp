#pragma once

#include <vector>

#include "motion/crowd.hpp"

namespace pendula {

/// Whether a start lacks the energy for any angle to pass over the top.
[[nodiscard]] bool cannot_flip(const Stepping& stepping, const State& start);

/// When an angle of each start first passes over the top, or infinity if none has by `end`.
/// With `shortcut`, starts that lack the energy to flip are not stepped at all.
[[nodiscard]] std::vector<double> flip_times(const Stepping& stepping, std::size_t count,
                                             const Crowd::Starts& starts, double end, const Location& where,
                                             const Context& context, bool shortcut = true);

}  // namespace pendula
