#pragma once

#include <cstdint>
#include <vector>

#include "media/encoding.hpp"
#include "media/ffmpeg.hpp"
#include "media/mixer.hpp"

namespace pendula {

/// A stretch of a mix, encoded as 48 kHz stereo for a format.
class Soundtrack {
 public:
  Soundtrack(const Audio& audio, Format format);

  [[nodiscard]] const AVCodecContext& encoder() const { return *encoder_; }
  /// The packets that bring it up to `seconds`, or to its end.
  [[nodiscard]] std::vector<Packet> advance_to(double seconds);

 private:
  Mixer mixer_;
  Codec encoder_;
  std::int64_t length_;
  std::int64_t position_ = 0;
};

}  // namespace pendula
