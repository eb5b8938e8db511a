#pragma once

#include <memory>
#include "picture/builder.hpp"
#include "shapes/ribbon_colors.hpp"

namespace pendula {

/// The values at the ends of the colours of a trail that has `color_by`. Trails that show one quantity share
/// an automatic range, so that a colour means the same on each.
[[nodiscard]] Range trail_color_range(const PictureBuilder& builder, const Pendulum& pendulum);

/// What all the members of a pendulum have in common, which by age is all that there is.
[[nodiscard]] RibbonColors trail_palette(const PictureBuilder& builder, const Pendulum& pendulum,
                                         const Range& range);

/// Adds a member's values, from the simulated time `from` to as far as it is drawn.
[[nodiscard]] std::shared_ptr<const RibbonColors> trail_colors(const PictureBuilder& builder, MemberId id,
                                                               RibbonColors palette, const Range& range,
                                                               double from);

}  // namespace pendula
