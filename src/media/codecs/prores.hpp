#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>
#include "av/ffmpeg.hpp"
#include "media/codecs/convert.hpp"
#include "media/encoding.hpp"

namespace pendula {

/// Makes a frame's header keep to SMPTE RDD 36. Before 7.0, libavcodec gives 4:4:4 and alpha the bitstream
/// version 0, which has neither, and sets reserved bits beside the type of alpha.
void correct_prores_header(AVPacket& packet);

/// At a fixed quantiser, each slice of a ProRes frame depends on its own pixels alone. So libavcodec is given
/// only those that have changed, each as a small picture, and the others are used again. The packets are
/// those that it gives for whole frames.
class ProResSlices {
 public:
  explicit ProResSlices(const Encoding& encoding);

  /// The first frame must have changed everywhere.
  [[nodiscard]] Packet encode_frame(const AVFrame& frame, const Changes& changes);

 private:
  /// One slice, or at the right edge a few narrow ones.
  struct Cell {
    std::string sizes;
    std::string data;
    bool stale = true;
  };

  void encode_cell(const AVFrame& frame, std::size_t index);

  Encoding encoding_;
  std::size_t columns_;
  std::vector<Cell> cells_;
  /// By the width and height of their cells.
  std::map<std::pair<int, int>, Codec> codecs_;
  /// Those of the frame and of its picture.
  std::string headers_;
};

}  // namespace pendula
