#pragma once

#include "base/context.hpp"
#include "raster/patch.hpp"
#include "shapes/display_list.hpp"

namespace pendula {

/// Every tile of the frame, dithered so that it has no bands.
[[nodiscard]] Pixels patches_of(const Wash& wash, Size size, const Context& context);

}  // namespace pendula
