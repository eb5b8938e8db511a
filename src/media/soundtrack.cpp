#include "media/soundtrack.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace pendula {
namespace {

AvFrame frame_of(const std::vector<StereoSample>& samples, AVSampleFormat format) {
  AvFrame frame(allocated(av_frame_alloc()));
  frame->format = format;
  frame->sample_rate = sample_rate;
  frame->nb_samples = static_cast<int>(samples.size());
  av_channel_layout_default(&frame->ch_layout, 2);
  checked(av_frame_get_buffer(frame.get(), 0), "encode the sound");
  if (format == AV_SAMPLE_FMT_FLTP) {
    std::ranges::transform(samples, reinterpret_cast<float*>(frame->data[0]), &StereoSample::left);
    std::ranges::transform(samples, reinterpret_cast<float*>(frame->data[1]), &StereoSample::right);
  } else {
    std::ranges::copy(samples, reinterpret_cast<StereoSample*>(frame->data[0]));
  }
  return frame;
}

}  // namespace

Soundtrack::Soundtrack(const Audio& audio, Format format)
    : reader_(audio.file),
      encoder_(new_encoder(format == Format::webm ? "libopus" : "aac")),
      length_(std::llround((audio.to - audio.from) * sample_rate)) {
  reader_.skip(std::llround(audio.from * sample_rate));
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
    reader_.read(samples);
    const AvFrame frame = frame_of(samples, encoder_->sample_fmt);
    frame->pts = position_;
    position_ += frame->nb_samples;
    std::ranges::move(encode(encoder_.get(), frame.get()), std::back_inserter(packets));
    if (position_ == length_) std::ranges::move(encode(encoder_.get(), nullptr), std::back_inserter(packets));
  }
  return packets;
}

}  // namespace pendula
