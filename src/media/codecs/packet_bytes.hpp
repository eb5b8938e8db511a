#pragma once

#include <string>
#include <string_view>

#include "av/ffmpeg.hpp"

namespace pendula {

// Packets as bytes to keep, with their flags and side data but not their times.

void append_packet(std::string& bytes, const AVPacket& packet);
/// Takes the first packet off the front.
[[nodiscard]] Packet take_packet(std::string_view& bytes);

}  // namespace pendula
