#pragma once

#include <vector>

#include "physics/offers.hpp"
#include "physics/taylor/tape.hpp"

namespace pendula {

// A Taylor integrator in multiple precision, with the order and step of Jorba and Zou (2005). See
// TaylorSeries.

[[nodiscard]] std::vector<double> taylor_states(const Flow& flow, const State& start, double interval,
                                                double end, Precision precision, const Monitor& monitor);
[[nodiscard]] double taylor_seconds(const Flow& flow, double interval, double end, Precision precision);

}  // namespace pendula
