#pragma once

#include "base/damage.hpp"
#include "media/encoding.hpp"
#include "media/ffmpeg.hpp"

namespace pendula {

/// An open encoder for one segment. It gives one packet for each frame, in order, timed in frames.
[[nodiscard]] Codec open_video_encoder(const Encoding& encoding, int threads);

[[nodiscard]] std::int64_t segment_frames_of(const Encoding& encoding);

/// Tells the encoder which macroblocks it need not look at, where FFmpeg can pass that on.
void hint_damage(const Encoding& encoding, const Damage& damage, AVFrame& frame);

}  // namespace pendula
