#pragma once

#include <functional>

#include "base/damage.hpp"
#include "media/encoding.hpp"
#include "media/ffmpeg.hpp"

namespace pendula {

[[nodiscard]] AVPixelFormat pixel_format_of(const Encoding& encoding);

/// Brings a frame in the encoder's pixel format up to date with some damage.
using Converter = std::function<void(const Damage&, AVFrame&)>;

/// YUV is limited-range BT.709, and alpha is straight.
[[nodiscard]] Converter make_converter(const Encoding& encoding);

}  // namespace pendula
