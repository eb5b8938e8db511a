#pragma once

#include <optional>
#include <utility>
#include <vector>
#include "physics/trajectory.hpp"

namespace pendula {

struct Return {
  double time = 0;
  /// Whether any angle has gone right round, so that it is not as it was.
  bool whirls = false;
};

/// The time after `start`, nearest to `span` and within half of that, at which all these motions are back as
/// they were then: each point to 0.4% of its system's reach or 0.8% of its swing, whichever is less, and
/// moving the same way.
[[nodiscard]] std::optional<Return> common_return(const std::vector<Run>& motions, double start, double span,
                                                  const Monitor& monitor);

}  // namespace pendula
