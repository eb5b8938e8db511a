#include "base/frame_rate.hpp"

#include <cmath>
#include <initializer_list>
#include <numeric>

namespace pendula {

FrameRate frame_rate_of(double fps) {
  for (const int nominal : {15, 24, 30, 48, 60, 120, 240}) {
    if (std::abs(fps - nominal / 1.001) < 0.005) return {nominal * 1000, 1001};
  }
  int seconds = 1;
  while (seconds < 10'000 && std::abs(fps * seconds - std::round(fps * seconds)) > 1e-9) ++seconds;
  const auto frames = static_cast<int>(std::lround(fps * seconds));
  const int common = std::gcd(frames, seconds);
  return {frames / common, seconds / common};
}

}  // namespace pendula
