#pragma once

#include "elements/plots/plot.hpp"
#include "picture/axes.hpp"
#include "picture/builder.hpp"

namespace pendula {

// What a plot shows besides its series.

/// Widens the ranges of the axes to hold the reference lines, the separatrix and the measured points.
void include_guides(const Plot& plot, const Scene& scene, Range& across, Range& up);

/// The energy's contours and the separatrix.
[[nodiscard]] DisplayList contours_of(const Plot& plot, const Axes& axes, PictureBuilder& builder);
[[nodiscard]] DisplayList reference_lines(const Plot& plot, const Axes& axes, PictureBuilder& builder);

[[nodiscard]] DisplayList measured_points(const Plot& plot, const Axes& axes, double unit);

/// A line of this width in pixels, cut as its style asks.
[[nodiscard]] Curve with_dashes(const Curve& curve, Dash dash, double width);
/// A whole curve, which does not grow with time.
[[nodiscard]] Item still_line(const Curve& curve, Dash dash, double width, const Color& color,
                              const Box& clip = everywhere);

}  // namespace pendula
