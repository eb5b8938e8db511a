#pragma once

#include <optional>
#include <utility>
#include <vector>
#include "physics/integrate.hpp"

namespace pendula {

/// The time after `start`, nearest to `span` and within half of that, at which all these motions are back as
/// they were then: each joint to 0.4% of its chain's reach, and moving the same way.
[[nodiscard]] std::optional<double> common_return(const std::vector<std::pair<Stepping, State>>& motions,
                                                  double start, double span);

}  // namespace pendula
