#include "av/ffmpeg.hpp"

#include <fmt/format.h>

#include <array>
#include <mutex>
#include <stdexcept>
#include <utility>

namespace pendula {
namespace {

/// Faults reach the user as exceptions, and the rest of FFmpeg's log is chatter.
void silence_log() {
  static std::once_flag once;
  std::call_once(once, [] { av_log_set_level(AV_LOG_QUIET); });
}

}  // namespace

int checked(int status, const std::string& action) {
  if (status >= 0) return status;
  std::array<char, AV_ERROR_MAX_STRING_SIZE> reason{};
  av_strerror(status, reason.data(), reason.size());
  throw std::runtime_error(fmt::format("cannot {}: {}", action, reason.data()));
}

std::string file_url(const std::filesystem::path& file) {
  return "file:" + std::filesystem::absolute(file).string();
}

Input open_input(const std::filesystem::path& file, const char* formats) {
  silence_log();
  Options options;
  options.set("protocol_whitelist", "file");
  options.set("format_whitelist", formats);
  AVFormatContext* opened = nullptr;
  checked(avformat_open_input(&opened, file_url(file).c_str(), nullptr, options.address()),
          "read " + file.string());
  Input input(opened);
  checked(avformat_find_stream_info(opened, nullptr), "read " + file.string());
  return input;
}

Packet read_packet(AVFormatContext* input) {
  Packet packet(allocated(av_packet_alloc()));
  const int status = av_read_frame(input, packet.get());
  if (status == AVERROR_EOF) return nullptr;
  checked(status, "read on");
  return packet;
}

Codec open_decoder(const AVStream& stream, const std::string& action, AVDictionary** options) {
  Codec decoder(allocated(avcodec_alloc_context3(avcodec_find_decoder(stream.codecpar->codec_id))));
  checked(avcodec_parameters_to_context(decoder.get(), stream.codecpar), action);
  decoder->pkt_timebase = stream.time_base;
  checked(avcodec_open2(decoder.get(), nullptr, options), action);
  return decoder;
}

Codec new_encoder(const char* name) {
  silence_log();
  const AVCodec* codec = avcodec_find_encoder_by_name(name);
  if (codec == nullptr)
    throw std::runtime_error(fmt::format("this FFmpeg was built without the encoder {}", name));
  return Codec(allocated(avcodec_alloc_context3(codec)));
}

std::vector<Packet> encode(AVCodecContext* codec, const AVFrame* frame) {
  checked(avcodec_send_frame(codec, frame), "encode");
  for (std::vector<Packet> packets;;) {
    Packet packet(allocated(av_packet_alloc()));
    const int status = avcodec_receive_packet(codec, packet.get());
    if (status == AVERROR(EAGAIN) || status == AVERROR_EOF) return packets;
    checked(status, "encode");
    packets.push_back(std::move(packet));
  }
}

}  // namespace pendula
