#pragma once

#include <cstddef>
#include <optional>

#include "av/ffmpeg.hpp"

namespace pendula {

/// H.264 tells two IDR frames in a row apart by their idr_pic_id (7.4.3). Each segment has an encoder of its
/// own, which starts at 0, so the frame after a segment of one frame needs another number.
class IdrNumbering {
 public:
  /// Takes each frame of a stream in turn.
  void renumber(const AVCodecParameters& stream, Packet& packet);

 private:
  /// If the frame before was an IDR frame, a measure of its number's length. Numbers of two lengths differ.
  std::optional<std::size_t> previous_;
};

}  // namespace pendula
