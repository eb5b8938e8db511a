#pragma once

#include <variant>

#include "physics/chain/chain.hpp"
#include "physics/taylor/taylor.hpp"

namespace pendula {

struct Coupling;

/// One chain, or several that springs join.
using Chains = std::variant<const Chain*, const Coupling*>;

/// The kernel's own arithmetic as a graph, for the exact method.
[[nodiscard]] Flow flow_of(Chains chains, const State& start);

}  // namespace pendula
