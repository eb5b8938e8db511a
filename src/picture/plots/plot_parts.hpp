#pragma once

#include <cmath>

#include "elements/plots/plot_keys.hpp"
#include "picture/axes.hpp"

namespace pendula {

/// What a plot against time publishes, for elements that are drawn on it.
struct TimePlot {
  Axes axes;
  Schedule schedule;
  /// Over its curves, and under their heads.
  Depth depth;
  int number = 0;
  bool log = false;

  [[nodiscard]] double x_of(double time) const { return axes.at(log ? std::log10(time) : time, 0).x; }
};

/// Shows `items` on a plot, fading in as simulated time passes a moment.
[[nodiscard]] Painter cue_painter(const Scene& scene, const Schedule& plot, double sim_time,
                                  const DisplayList& items);

[[nodiscard]] Painter energy_bars_painter(PictureBuilder& builder, const Instance<Plot>& instance,
                                          const Box& box);

}  // namespace pendula
