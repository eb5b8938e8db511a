#pragma once

#include "motion/motion.hpp"
#include "shapes/curve.hpp"

// The numbers behind plots.
namespace pendula {

/// Breaks a curve where it leaves a cell of a lattice, and carries on from the opposite side of the first
/// cell. A period of 0 means that the curve does not wrap that way.
[[nodiscard]] Curve wrapped(const Curve& curve, Point corner, Point period);

/// Which of an angle's passages through zero a Poincaré section counts.
enum class Crossing { positive_rate, positive_momentum };

/// The simulated times at which a Poincaré plot takes a dot.
[[nodiscard]] std::vector<double> section_times(const Trajectory& trajectory,
                                                const std::optional<Quantity>& section, Crossing crossing,
                                                double from, double to);

/// A straight line through the logarithm of a pair's separation, for as long as that is still small.
struct Growth {
  double rate = 0;  // per second
  double log_start = 0;
  double from = 0;
  double to = 0;
};
[[nodiscard]] std::optional<Growth> fit_growth(const Motion& motion, const Pair& pair, double from);

}  // namespace pendula
