#pragma once

#include "scene/scene.hpp"

namespace pendula {

enum class Scale {
  linear,
  radians,
  degrees,
  /// The values are logarithms to base ten.
  decades,
  /// The same, with round numbers between the powers where there is room.
  logarithmic
};

[[nodiscard]] Scale scale_of(const Quantity& quantity);

struct Tick {
  double value = 0;
  std::string label;
};

/// The round values in a range, as finely spaced as gives at most `most` intervals, and never more than ten.
[[nodiscard]] std::vector<Tick> ticks(const Range& range, Scale scale, double most);

/// A tick at a value that a scene chose. On a radian scale it is a fraction of π, if it is a simple one.
[[nodiscard]] Tick tick_at(double value, Scale scale);

/// The first of 1, 2, 5, 10, 20... that is at least `least`.
[[nodiscard]] double round_step(double least);

}  // namespace pendula
