#pragma once

#include <memory>
#include "physics/chain/chain.hpp"
#include "physics/events/mechanism.hpp"

namespace pendula {

/// Rigid links, with a limit for the dry friction of each joint. The chain must outlive it.
[[nodiscard]] std::unique_ptr<Mechanism> chain_mechanism(const Chain& chain);

/// Where a chain's pivot is, how fast it moves, and its acceleration.
[[nodiscard]] Mechanism::Tip pivot_motion(const Chain& chain, double time);

}  // namespace pendula
