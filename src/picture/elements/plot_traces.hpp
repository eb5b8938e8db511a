#pragma once

#include <vector>

#include "picture/axes.hpp"
#include "picture/elements/plot_series.hpp"

namespace pendula {

/// Axes that hold a plot's series, and the curve of each in pixels.
struct Traces {
  Axes axes;
  std::vector<std::shared_ptr<const Curve>> curves;
};

[[nodiscard]] Traces traces_of(PictureBuilder& builder, const Plot& plot, const Box& box,
                               const std::vector<Series>& all);

}  // namespace pendula
