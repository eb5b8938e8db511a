#pragma once

#include "base/image.hpp"

namespace pendula {

struct Comparison {
  /// Pixels whose difference is more than anti-aliasing can explain.
  std::size_t changed = 0;
  /// The largest difference of any channel among them, in levels.
  int largest = 0;
  /// The expected picture dimmed, with the changed pixels in magenta and the forgiven ones in blue.
  Image difference;

  [[nodiscard]] bool matches() const { return changed == 0; }
};

/// Compares images of one size, by the rules in docs/golden.md. A tolerance of 0 forgives nothing.
[[nodiscard]] Comparison compare(const Image& expected, const Image& actual, int tolerance);

}  // namespace pendula
