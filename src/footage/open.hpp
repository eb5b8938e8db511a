#pragma once

#include "av/ffmpeg.hpp"
#include "footage/footage.hpp"

namespace pendula {

[[nodiscard]] Input open_footage(const Footage& footage);

/// The next packet of its video, or nothing at the end.
[[nodiscard]] Packet next_video_packet(const Footage& footage, AVFormatContext* input);

}  // namespace pendula
