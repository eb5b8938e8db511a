#pragma once

#include <cmath>

namespace pendula {

enum class Transition { none, fade, write };

/// When something is on screen, in video seconds. It starts at infinity if it waits for a moment that never
/// comes.
struct Timing {
  double from = 0;
  double to = INFINITY;
  Transition enter = Transition::none;
  Transition exit = Transition::none;
  double transition = 0;
};

}  // namespace pendula
