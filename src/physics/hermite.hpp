#pragma once

#include <cmath>
#include <cstdint>

#include "physics/stepping.hpp"

namespace pendula {

/// A time as whole steps and a share of the next one.
struct StepTime {
  std::int64_t index = 0;
  double share = 0;

  StepTime(double time, double step) {
    // A time that rounding alone keeps off a step is that step, so it gets the integrator's own numbers.
    const double steps = time / step;
    const double nearest = std::round(steps);
    const bool on_step = std::abs(steps - nearest) <= 1e-15 * (nearest + 1);
    index = static_cast<std::int64_t>(on_step ? nearest : std::floor(steps));
    share = on_step ? 0 : steps - std::floor(steps);
  }
  /// How many steps must be taken to know the state at this time.
  [[nodiscard]] std::int64_t steps_needed() const { return index + (share > 0 ? 1 : 0); }
};

/// The cubic through both ends of a step that has the given slopes there. Its error is O(step⁴), as RK4's is.
class Hermite {
 public:
  Hermite(double share, double step)
      : rise_(share * share * (3 - 2 * share)),
        early_(step * share * (1 - share) * (1 - share)),
        late_(step * share * share * (share - 1)) {}

  double operator()(double from, double from_slope, double to, double to_slope) const {
    return from + (rise_ * (to - from) + (early_ * from_slope + late_ * to_slope));
  }
  /// Its slope there, whose error is O(step³).
  [[nodiscard]] static double slope(double share, double step, double rise, double from_slope,
                                    double to_slope) {
    return from_slope * (1 - share) * (1 - 3 * share) + to_slope * share * (3 * share - 2) +
           6 * share * (1 - share) * rise / step;
  }

  /// The same for a whole state, given the accelerations at both ends.
  void operator()(std::span<const double> from, const double* from_accelerations, std::span<const double> to,
                  const double* to_accelerations, double* between) const;

 private:
  double rise_;
  double early_;
  double late_;
};

/// The state at `when`, from the states at the steps on either side of it.
[[nodiscard]] State state_between(const Stepping& stepping, StepTime when, std::span<const double> before,
                                  std::span<const double> after);

}  // namespace pendula
