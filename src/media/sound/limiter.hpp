#pragma once

#include <vector>

#include "media/sound/filter.hpp"
#include "media/sound/stereo.hpp"

namespace pendula {

/// Holds peaks 3 dB below full scale, since AAC and Opus overshoot those that they are given.
class Limiter {
 public:
  Limiter();

  /// Takes the next samples, and returns those that are ready. It looks ahead, so it holds a few back.
  [[nodiscard]] std::vector<StereoSample> limit(const std::vector<StereoSample>& samples);

 private:
  SoundFilter filter_;
};

}  // namespace pendula
