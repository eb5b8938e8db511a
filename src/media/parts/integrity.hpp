#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "av/ffmpeg.hpp"
#include "media/parts/part_label.hpp"

// The checksum by which damage to the packets of a part is found.
namespace pendula {

/// Opens an MP4, MOV or WebM file.
[[nodiscard]] Input open_part(const std::filesystem::path& file);

/// 32 hexadecimal digits that cover every stream's header and packets, with WebM's alpha. It reads the input
/// to the end.
[[nodiscard]] std::string packet_checksum(AVFormatContext* input);

/// Writes a finished file's checksum over the blank in its comment.
void fill_in_checksum(const std::filesystem::path& file);

}  // namespace pendula
