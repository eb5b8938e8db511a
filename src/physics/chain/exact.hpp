#pragma once

#include <variant>
#include <vector>

#include "physics/chain/chain.hpp"
#include "physics/offers.hpp"

// A Taylor integrator in multiple precision, with the order and step of Jorba and Zou (2005). See
// TaylorSeries.

namespace pendula {

struct Coupling;

/// One chain, or several that springs join.
using Chains = std::variant<const Chain*, const Coupling*>;

[[nodiscard]] std::vector<double> taylor_states(Chains chains, const State& start, double interval,
                                                double end, Precision precision, const Monitor& monitor);

[[nodiscard]] double taylor_seconds(Chains chains, double interval, double end, Precision precision);

}  // namespace pendula
