#include "footage/high_range.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace pendula {
namespace {

/// With paper white as 1. The constants are those of ITU-R BT.2100, and paper white that of BT.2408.
double light_of(double signal, Transfer transfer) {
  if (transfer == Transfer::standard) return std::pow(signal, 2.2);
  if (transfer == Transfer::hybrid_log_gamma) {
    const double scene = signal <= 0.5 ? signal * signal / 3
                                       : (std::exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12;
    return std::pow(scene, 1.2) * 1000 / 203;
  }
  const double power = std::pow(signal, 1 / 78.84375);
  return std::pow(std::max(power - 0.8359375, 0.0) / (18.8515625 - 18.6875 * power), 1 / 0.1593017578125) *
         10'000 / 203;
}

}  // namespace

void take_to_srgb(std::span<Pixel> pixels, Transfer transfer) {
  std::array<float, 256> light{};
  for (std::size_t i = 0; i < light.size(); ++i) {
    const double own = light_of(static_cast<double>(i) / 255, transfer);
    constexpr double knee = 0.6;
    const bool is_squeezed = transfer != Transfer::standard && own > knee;
    light[i] =
        static_cast<float>(is_squeezed ? knee + (1 - knee) * std::tanh((own - knee) / (1 - knee)) : own);
  }
  constexpr float steps = 4095;
  std::array<Pixel, 4096> levels{};
  for (std::size_t i = 0; i < levels.size(); ++i)
    levels[i] = to_level(to_srgb(static_cast<double>(i) / steps));
  const auto level = [&](float value) { return levels[std::lrint(std::clamp(value, 0.0F, 1.0F) * steps)]; };
  for (Pixel& pixel : pixels) {
    const float red = light[pixel >> 16U & 255U];
    const float green = light[pixel >> 8U & 255U];
    const float blue = light[pixel & 255U];
    pixel = 0xFF000000U | level(1.6605F * red - 0.5876F * green - 0.0728F * blue) << 16U |
            level(-0.1246F * red + 1.1329F * green - 0.0083F * blue) << 8U |
            level(-0.0182F * red - 0.1006F * green + 1.1187F * blue);
  }
}

}  // namespace pendula
