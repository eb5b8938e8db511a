#include <cmath>
#include <map>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <utility>

#include "media/codecs.hpp"
#include "media/container.hpp"
#include "media/convert.hpp"
#include "media/output.hpp"
#include "media/soundtrack.hpp"

namespace pendula {
namespace {

class Video : public Output {
 public:
  Video(const fs::path& file, Encoding encoding)
      : encoding_(std::move(encoding)), container_(file, encoding_.format) {
    // Every segment's encoder has the same headers, so any one of them describes the stream.
    add_stream(*open_video_encoder(encoding_, 1))->avg_frame_rate = av_inv_q(frame_time_);
    if (encoding_.audio) add_stream(soundtrack_.emplace(*encoding_.audio, encoding_.format).encoder());
    container_.begin(encoding_.comment, encoding_.checksum);
  }

  [[nodiscard]] std::int64_t segment_frames() const override { return segment_frames_of(encoding_); }
  [[nodiscard]] std::unique_ptr<SegmentWriter> open_writer(int threads) override {
    return std::make_unique<Encoder>(*this, threads);
  }

  Written commit() override {
    if (written_ != encoding_.frames.count()) throw std::runtime_error("the encoder lost a frame");
    write_sound(INFINITY);
    return {container_.commit()};
  }

 private:
  class Encoder : public SegmentWriter {
   public:
    Encoder(Video& video, int threads)
        : video_(video), threads_(threads), convert_(make_converter(video.encoding_)) {
      frame_->width = video.encoding_.size.width;
      frame_->height = video.encoding_.size.height;
      frame_->format = pixel_format_of(video.encoding_);
      checked(av_frame_get_buffer(frame_.get(), 0), "hold a frame");
    }

    void write(const Damage& damage, std::int64_t frame) override {
      if (!codec_) codec_ = open_video_encoder(video_.encoding_, threads_);
      checked(av_frame_make_writable(frame_.get()), "hold a frame");
      convert_(damage, *frame_);
      frame_->pts = frame - video_.encoding_.frames.first;
      steer_encoder(video_.encoding_, damage, *codec_, *frame_);
      // ProRes takes its colour tags from each frame.
      frame_->color_range = codec_->color_range;
      frame_->colorspace = codec_->colorspace;
      frame_->color_primaries = codec_->color_primaries;
      frame_->color_trc = codec_->color_trc;
      video_.submit(encode(codec_.get(), frame_.get()));
    }

    void end_segment() override {
      video_.submit(encode(codec_.get(), nullptr));
      codec_.reset();
    }

   private:
    Video& video_;
    int threads_;
    Converter convert_;
    AvFrame frame_{allocated(av_frame_alloc())};
    Codec codec_;
  };

  AVStream* add_stream(const AVCodecContext& codec) {
    AVStream* stream = container_.add_stream(codec.time_base);
    checked(avcodec_parameters_from_context(stream->codecpar, &codec), "describe a stream");
    return stream;
  }

  /// Packets of later segments wait here until all before them are written.
  void submit(std::vector<Packet> packets) {
    const std::lock_guard lock(mutex_);
    for (Packet& packet : packets) {
      packet->duration = 1;
      const std::int64_t frame = packet->dts = packet->pts;
      waiting_.emplace(frame, std::move(packet));
    }
    while (auto next = waiting_.extract(written_)) {
      container_.write(std::move(next.mapped()), 0, frame_time_);
      write_sound(encoding_.rate.time_of(++written_));
    }
  }

  void write_sound(double until) {
    if (!soundtrack_) return;
    for (Packet& packet : soundtrack_->advance_to(until))
      container_.write(std::move(packet), 1, soundtrack_->encoder().time_base);
  }

  Encoding encoding_;
  AVRational frame_time_{encoding_.rate.seconds, encoding_.rate.frames};
  Container container_;
  std::optional<Soundtrack> soundtrack_;
  std::mutex mutex_;
  std::map<std::int64_t, Packet> waiting_;
  std::int64_t written_ = 0;
};

}  // namespace

std::unique_ptr<Output> open_video(const fs::path& file, const Encoding& encoding) {
  return std::make_unique<Video>(file, encoding);
}

}  // namespace pendula
