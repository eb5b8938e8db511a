#pragma once

#include <cstdint>
#include <vector>
#include "av/ffmpeg.hpp"
#include "media/encoding.hpp"

namespace pendula {

/// The alpha of one segment of a lossy WebM, which is a second VP9 stream. libavcodec would give it the
/// quantiser of the colours, whose errors are a haze over the background. Here only blocks that hold
/// something are coarse, and the clear ones are so fine that they come back as 0.
class AlphaEncoder {
 public:
  AlphaEncoder(const Encoding& encoding, int threads);

  /// Adds a frame's alpha to the packet of its colours.
  void add_to(AVPacket& packet, const AVFrame& frame);

 private:
  Codec codec_;
  int quantiser_;
  std::vector<std::uint8_t> gray_;
};

}  // namespace pendula
