#pragma once

#include "footage/footage_reader.hpp"

namespace pendula {

/// The part `crop` of a frame as it is shown, in sRGB, which `placement` takes to an image of this size. The
/// rest of that image is clear.
[[nodiscard]] Image picture_of(const Footage& footage, const AVFrame& frame, const Box& crop,
                               const Affine& placement, Size size, const Context& context);

/// The same frame, or a copy, in planar Y, U and V of the footage's stored size. Each colour plane has the
/// whole or half of the width and of the height.
[[nodiscard]] DecodedFrame as_planar(const Footage& footage, const DecodedFrame& frame);

}  // namespace pendula
