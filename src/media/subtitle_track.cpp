#include "media/subtitle_track.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <utility>

#include "media/subtitle_formats.hpp"

namespace pendula {
namespace {

constexpr AVRational millisecond{1, 1000};

/// Its encoder is opened only for the description of the track, which it makes from a style in SubStation's
/// form.
Codec timed_text_encoder() {
  constexpr std::string_view header =
      "[Script Info]\nScriptType: v4.00+\n[V4+ Styles]\nFormat: Name, Fontname, Fontsize, PrimaryColour, "
      "BackColour\nStyle: Default,Sans-Serif,18,&Hffffff,&Hff000000\n";
  Codec encoder = new_encoder("mov_text");
  encoder->time_base = millisecond;
  encoder->subtitle_header = static_cast<std::uint8_t*>(allocated(av_mallocz(header.size() + 1)));
  encoder->subtitle_header_size = static_cast<int>(header.size());
  std::ranges::copy(header, encoder->subtitle_header);
  checked(avcodec_open2(encoder.get(), nullptr, nullptr), "start the subtitles");
  return encoder;
}

}  // namespace

int add_subtitle_stream(const Encoding& encoding, Container& container) {
  const bool is_webm = encoding.format == Format::webm;
  AVStream* stream =
      is_webm ? container.add_stream(millisecond) : container.add_stream(*timed_text_encoder());
  if (is_webm) {
    stream->codecpar->codec_type = AVMEDIA_TYPE_SUBTITLE;
    stream->codecpar->codec_id = AV_CODEC_ID_WEBVTT;
  }
  checked(av_dict_set(&stream->metadata, "language", encoding.language.c_str(), 0), "describe a stream");
  return stream->index;
}

void write_subtitles(const Encoding& encoding, int stream, Container& container) {
  // A track shows one cue at a time, so cues that overlap are cut at each other's ends, and joined.
  std::vector<std::int64_t> edges;
  const auto ticks = [](double seconds) { return std::llround(seconds * 1000); };
  for (const SubtitleCue& cue : encoding.subtitles)
    edges.insert(edges.end(), {ticks(cue.from), ticks(cue.to)});
  std::ranges::sort(edges);
  for (std::size_t i = 0; i + 1 < edges.size(); ++i) {
    SubtitleCue shown;
    for (const SubtitleCue& cue : encoding.subtitles) {
      if (ticks(cue.from) <= edges[i] && edges[i] < ticks(cue.to) && shown.text.size() < 10'000)
        shown.text += (shown.text.empty() ? "" : "\n") + cue.text;
    }
    if (shown.text.empty() || edges[i] == edges[i + 1]) continue;
    const std::string bytes = track_sample_of(shown, encoding.format);
    Packet packet(allocated(av_packet_alloc()));
    checked(av_new_packet(packet.get(), static_cast<int>(bytes.size())), "hold a subtitle");
    std::ranges::copy(bytes, packet->data);
    packet->pts = packet->dts = edges[i];
    packet->duration = edges[i + 1] - edges[i];
    packet->flags = AV_PKT_FLAG_KEY;
    container.write(std::move(packet), stream, millisecond);
  }
}

}  // namespace pendula
