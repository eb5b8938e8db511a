#include "media/soundtrack.hpp"
#include "media/stereo.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace pendula {

Soundtrack::Soundtrack(const Audio& audio, Format format)
    : mixer_(audio),
      encoder_(new_encoder(format == Format::webm ? "libopus" : "aac")),
      length_(std::llround((audio.to - audio.from) * sample_rate)) {
  // Ducking and limiting remember, so an excerpt's mix too is made from the start.
  std::vector<StereoSample> unused(sample_rate);
  for (std::int64_t left = std::llround(audio.from * sample_rate); left > 0; left -= sample_rate)
    mixer_.read(std::span(unused).first(std::min<std::int64_t>(left, sample_rate)));
  encoder_->sample_rate = sample_rate;
  encoder_->time_base = {1, sample_rate};
  encoder_->sample_fmt = format == Format::webm ? AV_SAMPLE_FMT_FLT : AV_SAMPLE_FMT_FLTP;
  encoder_->bit_rate = 192'000;
  encoder_->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
  av_channel_layout_default(&encoder_->ch_layout, 2);
  checked(avcodec_open2(encoder_.get(), nullptr, nullptr), "start the sound encoder");
}

std::vector<Packet> Soundtrack::advance_to(double seconds) {
  std::vector<Packet> packets;
  while (position_ < length_ && static_cast<double>(position_) < seconds * sample_rate) {
    std::vector<StereoSample> samples(std::min<std::int64_t>(encoder_->frame_size, length_ - position_));
    mixer_.read(samples);
    const AvFrame frame = frame_of(samples, encoder_->sample_fmt);
    frame->pts = position_;
    position_ += frame->nb_samples;
    std::ranges::move(encode(encoder_.get(), frame.get()), std::back_inserter(packets));
    if (position_ == length_) std::ranges::move(encode(encoder_.get(), nullptr), std::back_inserter(packets));
  }
  return packets;
}

}  // namespace pendula
