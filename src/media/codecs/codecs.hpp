#pragma once

#include "av/ffmpeg.hpp"
#include "media/codecs/convert.hpp"
#include "media/encoding.hpp"

namespace pendula {

/// An open encoder for one segment. It gives one packet for each frame, in order, timed in frames.
[[nodiscard]] Codec open_video_encoder(const Encoding& encoding, int threads);

[[nodiscard]] std::int64_t segment_frames_of(const Encoding& encoding);

/// Sets what varies from frame to frame. Call it before each is encoded, with its number in its segment.
void steer_encoder(const Encoding& encoding, std::int64_t number, const Changes& changes,
                   AVCodecContext& codec, AVFrame& frame);

/// ProRes takes them from each frame.
void copy_color_tags(const AVCodecContext& codec, AVFrame& frame);

/// Whether open_video_encoder() leaves the alpha to an AlphaEncoder.
[[nodiscard]] inline bool has_lossy_alpha(const Encoding& encoding) {
  return encoding.format == Format::webm && encoding.alpha && encoding.quality;
}

/// It is at the finest quantiser, and takes regions with coarser ones.
[[nodiscard]] Codec open_alpha_encoder(const Encoding& encoding, int threads);

/// VP9's quantisers end at 63, where H.264's end at 51.
constexpr int vp9_scale(int quality) { return quality * 63 / 51; }

}  // namespace pendula
