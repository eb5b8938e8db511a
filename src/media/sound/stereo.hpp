#pragma once

extern "C" {
#include <libswresample/swresample.h>
}

#include <vector>

#include "av/ffmpeg.hpp"

namespace pendula {

constexpr int sample_rate = 48'000;

struct StereoSample {
  float left = 0;
  float right = 0;
};

/// `format` is float, packed or planar, or else packed 16-bit.
[[nodiscard]] AvFrame frame_of(const std::vector<StereoSample>& samples, AVSampleFormat format);

/// Turns decoded sound into 48 kHz stereo. Its rate, channels and sample format may change at any frame.
class StereoConverter {
 public:
  [[nodiscard]] std::vector<StereoSample> convert(const AVFrame& frame);
  /// The samples that resampling still holds back.
  [[nodiscard]] std::vector<StereoSample> flush();

 private:
  void resample(const AVFrame* frame, std::vector<StereoSample>& samples);

  Handle<SwrContext, swr_free> resampler_;
  /// A frame of the kind that `resampler_` takes.
  AvFrame example_;
};

}  // namespace pendula
