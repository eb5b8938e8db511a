#pragma once

#include <span>

#include "pixels/image.hpp"

namespace pendula {

/// How a video with the colours of BT.2020 encodes its brightness.
enum class Transfer { standard, hybrid_log_gamma, perceptual_quantiser };

/// Takes such pixels to sRGB. Paper white stays nearly white, and what is brighter is squeezed in above it.
void take_to_srgb(std::span<Pixel> pixels, Transfer transfer);

}  // namespace pendula
