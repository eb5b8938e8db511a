#pragma once

#include <vector>

#include "physics/typed/typed_steps.hpp"

namespace pendula {

/// RK4 that halves and doubles its step as the motion needs. It never gives a motion that is shown. It finds
/// how large one is, and tells a real singularity from a step that is too long.
class CarefulRun {
 public:
  CarefulRun(const TypedValues& values, State start, double start_time, double tolerance);

  State state;
  double time;
  /// Where it was a step ago.
  State before;
  double time_before = time;

  /// Takes a step, but not past `end`. False if no step is short enough.
  bool advance(double end);
  /// After a failure, the state that its last try led to.
  [[nodiscard]] const State& tried() const { return tried_; }
  [[nodiscard]] FreeStepper& stepper() { return stepper_; }

 private:
  FreeStepper stepper_;
  double tolerance_;
  double step_ = 0x1p-10;
  /// The largest that each number has been.
  std::vector<double> sizes_;
  State tried_;
};

}  // namespace pendula
