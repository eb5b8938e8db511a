#pragma once

#include <vector>

#include "physics/chain/chain.hpp"
#include "physics/offers.hpp"

namespace pendula {

/// By Newton's second law, from the tip up. `alpha` is θ'', and `pull` a force from outside on the tip.
[[nodiscard]] std::vector<Loads> loads(const Chain& chain, const State& state,
                                       const std::vector<double>& alpha, double time, Vec2 pull = {});

}  // namespace pendula
