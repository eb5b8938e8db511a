#pragma once

#include <memory>
#include <vector>

#include "base/context.hpp"
#include "motion/motion.hpp"
#include "physics/measures/swing_meter.hpp"
#include "scene/range.hpp"

namespace pendula {

/// Takes measures of every member of a sweep between two simulated times. The members are stepped on SIMD
/// lanes, each with the bits that it has alone, and nothing is kept of them but the measures.
struct Survey {
  std::vector<Stepping> steppings;
  std::vector<State> starts;
  /// With the exact method, the members' motions, which are read in place of any stepping.
  std::vector<Cached<Trajectory>> exact;
  Range span;
  Location where;
};

[[nodiscard]] Survey survey_of(const Scene& scene, const Motion& motion, std::size_t pendulum, Range span);

[[nodiscard]] std::vector<SwingMeter> measure_swings(const Context& context, const Survey& survey);
/// The same, and kept.
[[nodiscard]] Cached<std::vector<SwingMeter>> swings_in(const Survey& survey, const Context& context);

/// For each member, a signal once in each period of its drive.
[[nodiscard]] Cached<std::vector<std::vector<double>>> strobes_in(const Survey& survey, const Signal& signal,
                                                                  const Context& context);

}  // namespace pendula
