#include "media/soundtrack.hpp"

#include "media/output.hpp"

namespace pendula {
namespace {

constexpr int sample_rate = 48'000;

}  // namespace

Soundtrack::Soundtrack(const Audio& audio, Format format)
    : input_(open_input(audio.file, "wav,w64,mp3,flac,ogg,mov,matroska,aac,aiff,caf,asf")),
      encoder_(new_encoder(format == Format::webm ? "libopus" : "aac")),
      resampler_(allocated(swr_alloc())),
      to_skip_(2 * std::llround(audio.from * sample_rate)),
      length_(std::llround((audio.to - audio.from) * sample_rate)) {
  const std::string action = "decode the sound of " + audio.file.string();
  const AVCodec* codec = nullptr;
  stream_ = checked(av_find_best_stream(input_.get(), AVMEDIA_TYPE_AUDIO, -1, -1, &codec, 0), action);
  decoder_.reset(allocated(avcodec_alloc_context3(codec)));
  checked(avcodec_parameters_to_context(decoder_.get(), input_->streams[stream_]->codecpar), action);
  decoder_->pkt_timebase = input_->streams[stream_]->time_base;
  checked(avcodec_open2(decoder_.get(), nullptr, nullptr), action);

  encoder_->sample_rate = sample_rate;
  encoder_->time_base = {1, sample_rate};
  encoder_->sample_fmt = format == Format::webm ? AV_SAMPLE_FMT_FLT : AV_SAMPLE_FMT_FLTP;
  encoder_->bit_rate = 192'000;
  encoder_->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
  av_channel_layout_default(&encoder_->ch_layout, 2);
  checked(avcodec_open2(encoder_.get(), nullptr, nullptr), "start the sound encoder");
}

void Soundtrack::resample(const AVFrame* frame) {
  if (frame == nullptr && swr_is_initialized(resampler_.get()) == 0) return;
  const AvFrame out(allocated(av_frame_alloc()));
  out->format = AV_SAMPLE_FMT_FLT;
  out->sample_rate = sample_rate;
  av_channel_layout_default(&out->ch_layout, 2);
  checked(swr_convert_frame(resampler_.get(), out.get(), frame), "resample the sound");
  const auto* first = reinterpret_cast<const float*>(out->data[0]);
  const std::int64_t count = 2 * std::int64_t{out->nb_samples};
  const std::int64_t skipped = std::min(to_skip_, count);
  to_skip_ -= skipped;
  samples_.insert(samples_.end(), first + skipped, first + count);
}

bool Soundtrack::decode_more() {
  if (drained_) return false;
  const Packet packet = read_packet(input_.get());
  if (packet && packet->stream_index != stream_) return true;
  // Players pass over a damaged packet, and so does this.
  const int sent = avcodec_send_packet(decoder_.get(), packet.get());
  if (sent == AVERROR_INVALIDDATA && packet) return true;
  checked(sent, "decode the sound");
  const AvFrame frame(allocated(av_frame_alloc()));
  for (int status = 0; (status = avcodec_receive_frame(decoder_.get(), frame.get())) != AVERROR(EAGAIN) &&
                       status != AVERROR_EOF;) {
    checked(status, "decode the sound");
    // A WAV file says only how many channels it has.
    if (frame->ch_layout.order == AV_CHANNEL_ORDER_UNSPEC)
      av_channel_layout_default(&frame->ch_layout, frame->ch_layout.nb_channels);
    resample(frame.get());
  }
  drained_ = !packet;
  if (drained_) resample(nullptr);
  return true;
}

std::vector<Packet> Soundtrack::advance_to(double seconds) {
  std::vector<Packet> packets;
  while (position_ < length_ && static_cast<double>(position_) < seconds * sample_rate) {
    const std::size_t count = std::min<std::int64_t>(encoder_->frame_size, length_ - position_);
    while (samples_.size() < 2 * count) {
      if (!decode_more()) samples_.resize(2 * count);
    }
    const AvFrame frame(allocated(av_frame_alloc()));
    frame->format = encoder_->sample_fmt;
    frame->sample_rate = sample_rate;
    frame->nb_samples = static_cast<int>(count);
    frame->pts = position_;
    av_channel_layout_default(&frame->ch_layout, 2);
    checked(av_frame_get_buffer(frame.get(), 0), "encode the sound");
    const bool planar = encoder_->sample_fmt == AV_SAMPLE_FMT_FLTP;
    for (std::size_t i = 0; i < 2 * count; ++i)
      reinterpret_cast<float*>(frame->data[planar ? i % 2 : 0])[planar ? i / 2 : i] = samples_[i];
    samples_.erase(samples_.begin(), samples_.begin() + static_cast<std::ptrdiff_t>(2 * count));
    position_ += frame->nb_samples;
    std::ranges::move(encode(encoder_.get(), frame.get()), std::back_inserter(packets));
    if (position_ == length_) std::ranges::move(encode(encoder_.get(), nullptr), std::back_inserter(packets));
  }
  return packets;
}

void check_audio(const std::filesystem::path& file) {
  static_cast<void>(Soundtrack({file, 0, 0.1}, Format::mp4).advance_to(0.1));
}

}  // namespace pendula
