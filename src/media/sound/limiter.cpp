#include "media/sound/limiter.hpp"

#include <cmath>

#include <fmt/format.h>

#include "media/sound/track.hpp"

namespace pendula {

// FFmpeg would read a decimal point by the locale.
Limiter::Limiter()
    : filter_("alimiter", fmt::format("level=0:latency=1:release=100:limit={}/10000000",
                                      std::llround(gain_of(-3) * 1e7))) {}

std::vector<StereoSample> Limiter::limit(const std::vector<StereoSample>& samples) {
  std::vector<StereoSample> ready;
  for (const AvFrame& frame : filter_.take(samples)) {
    const auto* first = reinterpret_cast<const StereoSample*>(frame->data[0]);
    ready.insert(ready.end(), first, first + frame->nb_samples);
  }
  return ready;
}

}  // namespace pendula
