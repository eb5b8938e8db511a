#pragma once

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
}

#include <filesystem>
#include <new>
#include <string>
#include <vector>

#include "base/handle.hpp"

// Owners for FFmpeg's handles. Only media/ and footage/ include this.
namespace pendula {

using Codec = Handle<AVCodecContext, avcodec_free_context>;
using AvFrame = Handle<AVFrame, av_frame_free>;
using Packet = Handle<AVPacket, av_packet_free>;
using Input = Handle<AVFormatContext, avformat_close_input>;

/// Returns a status that is no error. Otherwise throws "cannot `action`: why".
int checked(int status, const std::string& action);

template <class T>
T* allocated(T* handle) {
  if (handle == nullptr) throw std::bad_alloc();
  return handle;
}

/// Options for one FFmpeg call.
class Options {
 public:
  Options() = default;
  Options(const Options&) = delete;
  Options& operator=(const Options&) = delete;
  ~Options() { av_dict_free(&dictionary_); }

  void set(const char* name, const std::string& value) {
    checked(av_dict_set(&dictionary_, name, value.c_str(), 0), "set an option");
  }
  [[nodiscard]] AVDictionary** address() { return &dictionary_; }

 private:
  AVDictionary* dictionary_ = nullptr;
};

/// A path as a URL that FFmpeg cannot take for anything but a file.
[[nodiscard]] std::string file_url(const std::filesystem::path& file);

/// Opens a file of one of these kinds, parted by commas. Playlists, which name other places, are not among
/// them.
[[nodiscard]] Input open_input(const std::filesystem::path& file, const char* formats);
/// Nothing at the end of the file.
[[nodiscard]] Packet read_packet(AVFormatContext* input);

[[nodiscard]] Codec open_decoder(const AVStream& stream, const std::string& action,
                                 AVDictionary** options = nullptr);

[[nodiscard]] Codec new_encoder(const char* name);
/// Gives a frame to an encoder, or with none ends its stream, and returns the packets that are ready.
[[nodiscard]] std::vector<Packet> encode(AVCodecContext* codec, const AVFrame* frame);

}  // namespace pendula
