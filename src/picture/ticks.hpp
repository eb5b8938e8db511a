#pragma once

#include "scene/scene.hpp"

namespace pendula {

enum class Scale {
  linear,
  radians,
  degrees,
  /// The values are logarithms to base ten.
  decades
};

[[nodiscard]] Scale scale_of(const Quantity& quantity);

struct Tick {
  double value = 0;
  std::string label;
};

/// The round values in a range, as finely spaced as gives at most `most` intervals, and never more than ten.
[[nodiscard]] std::vector<Tick> ticks(const Range& range, Scale scale, double most);

}  // namespace pendula
