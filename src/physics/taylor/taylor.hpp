#pragma once

#include <vector>

#include "physics/offers.hpp"
#include "physics/system.hpp"

namespace pendula {

// A Taylor integrator in multiple precision, with the order and step of Jorba and Zou (2005). The system must
// offer its TaylorSeries.

/// The states at every `interval` in turn, from time 0 to `end` or just past it.
[[nodiscard]] std::vector<double> taylor_states(const System& system, const State& start, double interval,
                                                double end, Precision precision, const Monitor& monitor);
/// Roughly how long that takes on one core of a current processor.
[[nodiscard]] double taylor_seconds(const System& system, double interval, double end, Precision precision);

}  // namespace pendula
