#pragma once

#include <span>
#include <vector>

namespace pendula {

/// The angles of a swing that has these rates. The constant of the integral, and the drift from a sensor's
/// bias, are such that it swings as far to either side. Empty unless it turns back at least three times.
[[nodiscard]] std::vector<double> angles_from_rates(std::span<const double> times,
                                                    std::span<const double> rates);

}  // namespace pendula
