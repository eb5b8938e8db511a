#pragma once

#include <optional>
#include <vector>

#include "motion/motion.hpp"

namespace pendula {

/// Which of a coordinate's passages through zero a Poincaré section counts.
enum class Crossing { positive_rate, positive_momentum };

/// The simulated times at which a Poincaré plot takes a dot.
[[nodiscard]] std::vector<double> section_times(const Trajectory& trajectory,
                                                const std::optional<Quantity>& section, Crossing crossing,
                                                double from, double to);

}  // namespace pendula
