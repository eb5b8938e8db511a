#pragma once

#include <functional>

#include <vector>
#include "av/ffmpeg.hpp"
#include "media/encoding.hpp"
#include "pixels/damage.hpp"

namespace pendula {

[[nodiscard]] AVPixelFormat pixel_format_of(const Encoding& encoding);

/// Some of the tiles of a Damage.
using Changes = std::vector<const Tile*>;

/// Brings a frame in the encoder's pixel format up to date with some damage, and returns where it may have
/// changed. For an MP4 that is exactly where it has, whatever else the damage held.
using Converter = std::function<Changes(const Damage&, AVFrame&)>;

/// YUV is limited-range BT.709, and alpha is straight.
[[nodiscard]] Converter make_converter(const Encoding& encoding);

}  // namespace pendula
