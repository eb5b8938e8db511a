#pragma once

#include <vector>

#include "physics/recorded/recording.hpp"

namespace pendula {

/// A run in which the pendulum is first held still.
struct Release {
  /// Counted from 0.
  std::size_t run = 0;
  /// From the start of the run.
  double seconds = 0;
  /// The first in its file that is kept.
  unsigned row = 0;
};

struct FreeMotion {
  /// Without the rows before each release, and with times that start at 0 again.
  Recording recording;
  std::vector<Release> releases;
};

/// A pendulum is held if it stays far from the middle of its swing for much longer than it does at a turning
/// point.
[[nodiscard]] FreeMotion free_motion_in(const Recording& recording);

}  // namespace pendula
