#pragma once

#include <cstdint>

#include "av/ffmpeg.hpp"
#include "media/container.hpp"
#include "media/encoding.hpp"
#include "media/sound/mixer.hpp"

namespace pendula {

/// A stretch of a mix, encoded as 48 kHz stereo for a format.
class Soundtrack {
 public:
  Soundtrack(const Audio& audio, Format format);

  [[nodiscard]] const AVCodecContext& encoder() const { return *encoder_; }
  /// Brings the container's second stream up to `seconds`, or to its end.
  void write_until(double seconds, Container& container);
  /// For after the last frame.
  void write_rest(Container& container);

 private:
  Mixer mixer_;
  Codec encoder_;
  std::int64_t length_;
  std::int64_t position_ = 0;
};

}  // namespace pendula
