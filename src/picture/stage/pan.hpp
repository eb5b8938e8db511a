#pragma once

#include <vector>

#include "motion/motion.hpp"

namespace pendula {

/// How far to the left and right a panel's pendulums are, at even simulated times from 0.
struct SidewaysExtents {
  double interval = 0;
  std::vector<Range> extents;
  /// At any one time.
  double widest = 0;
  /// Of a loop, the simulated times of its start and end.
  std::optional<Range> ends;
};

/// It is empty if there is a crowd, which is everywhere at once.
[[nodiscard]] SidewaysExtents sideways_extents(const Scene& scene, const Motion& motion,
                                               const std::vector<std::size_t>& pendulums,
                                               const Context& context);

/// The middle of a view that is too narrow for a whole motion. It moves as gently as it can, and keeps them
/// in.
class Pan {
 public:
  /// `all` holds the whole motion, and `width` is that of the view.
  Pan(const SidewaysExtents& sideways, Range all, double width);

  [[nodiscard]] double at(double sim_time) const;

 private:
  /// A loop then ends with the view that it starts with, if one view can hold both.
  void join_ends(const SidewaysExtents& sideways, double width);

  double interval_;
  std::vector<double> middles_;
};

}  // namespace pendula
