#pragma once

#include <span>
#include <vector>

#include "physics/chain/chain.hpp"
#include "physics/offers.hpp"

namespace pendula {

/// About hanging straight down, slowest first. Without gravity they keep their shapes, and have no frequency.
[[nodiscard]] std::vector<NormalMode> normal_modes(const Chain& chain);

/// Scales a mode's shape so that its largest amplitude is 1.
[[nodiscard]] std::vector<double> with_largest_one(std::span<const double> shape);

}  // namespace pendula
