#include "media/authorship.hpp"

#include <stdexcept>
#include <string_view>

#include "av/ffmpeg.hpp"

namespace pendula {

bool could_be_a_render(const std::filesystem::path& file) {
  try {
    const Input input = open_input(file, "mov,matroska,gif,png_pipe");
    // WebM must name its muxer, so it has FFmpeg's name with no version.
    const AVDictionaryEntry* encoder = av_dict_get(input->metadata, "encoder", nullptr, 0);
    return (encoder == nullptr || std::string_view(encoder->value) == "Lavf") &&
           av_dict_get(input->metadata, "creation_time", nullptr, 0) == nullptr;
  } catch (const std::runtime_error&) {
    return false;
  }
}

}  // namespace pendula
