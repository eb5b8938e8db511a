#pragma once

#include "physics/trajectory.hpp"

// How fast small differences grow, and what that means for trust in a computed motion.
namespace pendula {

/// The time, at most `end`, up to which every point is estimated to be within `tolerance` metres of the
/// true motion. It compares with RK4 at half the step, and adds the growth of a rounding-sized nudge.
[[nodiscard]] double true_until(const Stepping& stepping, const State& start, double end, double tolerance,
                                const Monitor& monitor = {});

/// The same for one motion whose end moves on, without starting again each time.
class HorizonSearch {
 public:
  HorizonSearch(const Stepping& stepping, const State& start);

  [[nodiscard]] bool is_past(double end) const;
  /// For an `end` that it is not past.
  [[nodiscard]] double true_until(double end, double tolerance, const Monitor& monitor);

 private:
  struct Runs;
  std::shared_ptr<Runs> runs_;
  /// The steps before each look at which the error was the largest yet, and that error.
  std::vector<std::pair<std::int64_t, double>> records_;
};

/// The most that a small difference has grown at any time up to `end`, as a natural logarithm.
[[nodiscard]] double log_growth(const Stepping& stepping, const State& start, double end,
                                const Monitor& monitor = {});

struct Lyapunov {
  double exponent = 0;     // per second
  double uncertainty = 0;  // its standard error
  double seconds = 0;      // the length of the run
};

/// How long a run lyapunov() should have.
[[nodiscard]] double lyapunov_seconds(const Stepping& stepping, const State& start);

/// The largest exponent, by Benettin's method of renormalising a nearby motion for about `duration` seconds.
[[nodiscard]] Lyapunov lyapunov(const Stepping& stepping, const State& start, double duration,
                                const Monitor& monitor = {});

}  // namespace pendula
