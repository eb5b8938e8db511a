#include "physics/typed/careful_run.hpp"

#include <algorithm>
#include <utility>

namespace pendula {

CarefulRun::CarefulRun(const TypedValues& values, State start, double start_time, double tolerance)
    : state(std::move(start)),
      time(start_time),
      before(state),
      stepper_(values),
      tolerance_(tolerance),
      sizes_(values.model->layout.free(), 1e-3) {}

bool CarefulRun::advance(double end) {
  for (; step_ > 1e-14 * std::max(time, 1.0); step_ /= 2) {
    const double step = std::min(step_, end - time);
    const State whole = stepper_.after(state, time, step);
    tried_ = stepper_.after(stepper_.after(state, time, step / 2), time + step / 2, step / 2);
    double error = 0;
    for (std::size_t i = 0; i < sizes_.size(); ++i) {
      sizes_[i] = std::max(sizes_[i], std::abs(state[i]));
      const double own = std::abs(whole[i] - tried_[i]) / sizes_[i];
      error = std::isfinite(own) ? std::max(error, own) : INFINITY;
    }
    if (error > tolerance_) continue;
    before = std::exchange(state, tried_);
    time_before = std::exchange(time, step < step_ ? end : time + step);
    if (error < tolerance_ / 32) step_ = std::min(2 * step_, 0x1p-5);
    return true;
  }
  return false;
}

}  // namespace pendula
