#pragma once

#include "base/damage.hpp"
#include "media/encoding.hpp"
#include "media/ffmpeg.hpp"

namespace pendula {

/// An open encoder for one segment. It gives one packet for each frame, in order, timed in frames.
[[nodiscard]] Codec open_video_encoder(const Encoding& encoding, int threads);

[[nodiscard]] std::int64_t segment_frames_of(const Encoding& encoding);

/// Sets what varies from frame to frame. Call it before each is encoded, with its number in its segment.
void steer_encoder(const Encoding& encoding, std::int64_t number, const Damage& damage, AVCodecContext& codec,
                   AVFrame& frame);

}  // namespace pendula
