#pragma once

#include <variant>

#include "physics/chain/chain.hpp"
#include "physics/taylor/flow.hpp"
#include "physics/taylor/taylor.hpp"

namespace pendula {

struct Coupling;

/// One chain, or several that springs join.
using Chains = std::variant<const Chain*, const Coupling*>;

/// The kernel's own arithmetic as a graph. The numbers of one chain are its constants.
[[nodiscard]] Flow flow_of(Chains chains);
[[nodiscard]] std::vector<double> flow_constants_of(const Chain& chain);

}  // namespace pendula
