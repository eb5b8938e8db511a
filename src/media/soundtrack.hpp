#pragma once

extern "C" {
#include <libswresample/swresample.h>
}

#include "media/encoding.hpp"
#include "media/ffmpeg.hpp"

namespace pendula {

/// A stretch of a sound file, encoded as 48 kHz stereo for a format.
class Soundtrack {
 public:
  Soundtrack(const Audio& audio, Format format);

  [[nodiscard]] const AVCodecContext& encoder() const { return *encoder_; }
  /// The packets that bring it up to `seconds`, or to its end.
  [[nodiscard]] std::vector<Packet> advance_to(double seconds);

 private:
  /// Appends to `samples_`. Returns false at the end of the file.
  bool decode_more();
  void resample(const AVFrame* frame);

  Input input_;
  int stream_ = 0;
  Codec decoder_;
  Codec encoder_;
  Handle<SwrContext, swr_free> resampler_;
  /// Left and right in turn.
  std::vector<float> samples_;
  std::int64_t to_skip_;
  std::int64_t length_;
  std::int64_t position_ = 0;
  bool drained_ = false;
};

}  // namespace pendula
