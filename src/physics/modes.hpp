#pragma once

#include <vector>

#include "physics/chain.hpp"

namespace pendula {

/// A small swing about hanging straight down in which all links keep time.
struct NormalMode {
  double frequency = 0;       // rad/s
  std::vector<double> shape;  // the links' relative amplitudes, the largest being 1
};

/// Slowest first.
[[nodiscard]] std::vector<NormalMode> normal_modes(const Chain& chain);

}  // namespace pendula
