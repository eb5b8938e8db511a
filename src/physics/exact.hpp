#pragma once

#include "physics/trajectory.hpp"

// A Taylor integrator in multiple precision, with the order and step of Jorba and Zou (2005).
namespace pendula {

/// An error made early has longer to grow, so the bits fall steadily from `first` to `last` over a run.
struct Precision {
  double first = 0;
  double last = 0;
};

/// Enough for a run over which differences grow by e^log_growth.
[[nodiscard]] Precision precision_for(double log_growth);

/// The packed states at every `stepping.step`, from time 0 to `end` or just past it.
[[nodiscard]] std::vector<double> taylor_states(const Stepping& stepping, const State& start, double end,
                                                Precision precision, const Monitor& monitor = {});

/// Roughly how long taylor_states() takes on one core of a current processor.
[[nodiscard]] double taylor_seconds(const Stepping& stepping, double end, Precision precision);

}  // namespace pendula
