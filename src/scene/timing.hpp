#pragma once

#include <cmath>
#include <optional>

#include "base/diagnostic.hpp"
#include "scene/member_id.hpp"

namespace pendula {

enum class Transition { none, fade, write };

/// When something is on screen, in video seconds, counted from a pair's parting if one is named.
struct Timing {
  double from = 0;
  double to = INFINITY;
  std::optional<Pair> after_parting;
  Transition enter = Transition::none;
  Transition exit = Transition::none;
  double transition = 0;
  Location where;
};

}  // namespace pendula
