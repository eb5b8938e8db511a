#pragma once

#include "media/container.hpp"
#include "media/encoding.hpp"

namespace pendula {

/// Adds the stream for an encoding's subtitles, and returns its number. It comes before the container is
/// begun.
[[nodiscard]] int add_subtitle_stream(const Encoding& encoding, Container& container);
/// All of them, before the first frame. The container holds each until its time.
void write_subtitles(const Encoding& encoding, int stream, Container& container);

}  // namespace pendula
