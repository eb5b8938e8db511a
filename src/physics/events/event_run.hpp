#pragma once

#include <cmath>
#include <optional>
#include <vector>
#include "physics/events/constrained_motion.hpp"
#include "physics/events/transition.hpp"

namespace pendula {

/// RK4 that stops at each moment when a guard falls through zero, and goes on from there in the new regime.
/// What it gives depends only on the state and the times. One thread may use it.
class EventRun {
 public:
  /// The assembly must outlive it.
  explicit EventRun(const Assembly& assembly);

  /// Adds the other parts, and all the memory, to a start of the first part.
  [[nodiscard]] State begun(State start, double time);
  /// Takes one step, or a part of one. Throws a Breakdown if events come without end.
  void advance(double* state, double from, double to, std::vector<Firing>* log);
  /// Of one part.
  [[nodiscard]] Rates rates(const double* state, double time, std::size_t part);

 private:
  struct Point {
    State state;
    double time = NAN;
    std::vector<double> slopes;
    std::vector<Gap> guards;
  };
  /// Seconds from `now_`, at which a guard is not negative, and at which it is.
  struct Bracket {
    double early = 0;
    double late = 0;
  };

  void evaluate(Point& point) {
    motion_.evaluate(point.state.data(), point.time, point.slopes.data(), point.guards.data());
  }
  /// By one step of RK4 from `now_`.
  const Point& reach(Point& point, double seconds, double time);
  Gap guard_after(std::size_t row, double seconds) {
    return reach(trial_, seconds, now_.time + seconds).guards[row];
  }
  /// Whether a guard that is below zero has nothing to do there.
  [[nodiscard]] bool may_be_negative(std::size_t row) const;
  /// The seconds at which a guard turns round between `now_` and `end_`, if it comes near zero.
  [[nodiscard]] std::vector<double> turnings(std::size_t row, double span);
  [[nodiscard]] std::optional<Bracket> first_fall(std::size_t row, double span);
  void pass(Bracket bracket, std::vector<int>& counts, std::vector<Firing>* log);

  ConstrainedMotion motion_;
  Point now_;
  Point end_;
  Point trial_;
  State stage_;
  std::vector<double> stage_slopes_;
};

}  // namespace pendula
