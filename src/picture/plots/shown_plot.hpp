#pragma once

#include <memory>
#include <vector>

#include "elements/plots/plot.hpp"
#include "picture/schedule.hpp"
#include "shapes/curve.hpp"

namespace pendula {

/// Where a plot and its curves are in a picture, so that values can be read off it.
struct ShownPlot {
  struct Trace {
    const Plot::Series* look;
    /// In pixels, and timed by the plot's clock.
    std::shared_ptr<const Curve> curve;
    bool has_dots = false;
    /// Whether other points are drawn in place of these, until the plot has filled in.
    bool is_live = false;
    /// That of its pendulum, if it comes and goes with that.
    Schedule schedule;
  };

  /// Its position among the scene's elements.
  std::size_t element = 0;
  const Plot* plot = nullptr;
  Box area;
  /// At the edges of the area. On a logarithmic axis they are logarithms.
  Range x;
  Range y;
  std::vector<Trace> traces;
};

}  // namespace pendula
