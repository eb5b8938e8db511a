#include <map>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <utility>

#include "base/fingerprint.hpp"
#include "files/files.hpp"
#include "media/codecs/alpha.hpp"
#include "media/codecs/codecs.hpp"
#include "media/codecs/convert.hpp"
#include "media/codecs/packet_bytes.hpp"
#include "media/codecs/prores.hpp"
#include "media/container.hpp"
#include "media/output.hpp"
#include "media/sound/soundtrack.hpp"
#include "media/subtitle_track.hpp"
#include "os/build_identity.hpp"

namespace pendula {
namespace {

class VideoOutput : public Output {
 public:
  VideoOutput(const fs::path& file, Encoding encoding)
      : encoding_(std::move(encoding)),
        container_(file, encoding_.format),
        folder_(fs::absolute(file).parent_path()) {
    // Every segment's encoder has the same headers, so any one of them describes the stream.
    Codec first = open_video_encoder(encoding_, 1);
    AVStream* stream = container_.add_stream(*first);
    stream->avg_frame_rate = av_inv_q(frame_time_);
    stream->codecpar->format = pixel_format_of(encoding_);
    header_ = header_of(*first);
    if (encoding_.format == Format::gif) lasting_codec_ = std::move(first);
    if (encoding_.audio)
      container_.add_stream(soundtrack_.emplace(*encoding_.audio, encoding_.format).encoder());
    const int subtitles = encoding_.subtitles.empty() ? 0 : add_subtitle_stream(encoding_, container_);
    container_.add_chapters(encoding_.chapters, encoding_.frames.count(), encoding_.rate);
    container_.begin(encoding_.comment);
    write_subtitles(encoding_, subtitles, container_);
  }

  [[nodiscard]] std::int64_t segment_frames(const Stretch& stretch) const override {
    return segment_frames_of(encoding_of(stretch));
  }
  [[nodiscard]] std::unique_ptr<SegmentWriter> open_writer(const Stretch& stretch, int threads) override {
    return std::make_unique<Encoder>(*this, stretch, threads);
  }

  [[nodiscard]] std::string encoder_key(const Stretch& stretch, int threads) const override {
    const Encoding& own = encoding_;
    return lasting_codec_ ? ""
                          : fingerprint(build_identity(), ffmpeg_version_text(), header_, own.format,
                                        own.rate.frames, own.rate.seconds, own.effort, own.quality, own.alpha,
                                        stretch.content, stretch.soft, own.varied, own.is_for_page, threads);
  }

  void write_encoded(const std::shared_ptr<const std::string>& segment, std::int64_t first) override {
    const std::lock_guard lock(mutex_);
    first -= encoding_.frames.first;
    // Any number of finished segments can be waiting for an earlier one that is still being encoded.
    const bool held = first == written_ || held_bytes_ < (32U << 20U);
    if (held) {
      held_bytes_ += segment->size();
    } else {
      write_file((spill_ ? *spill_ : spill_.emplace(folder_)).path() / std::to_string(first), *segment);
    }
    encoded_.emplace(first, held ? segment : nullptr);
    write_what_is_next();
  }

  std::uintmax_t commit() override {
    if (lasting_codec_) submit(encode(lasting_codec_.get(), nullptr));
    if (written_ != encoding_.frames.count()) throw std::runtime_error("the encoder lost a frame");
    if (soundtrack_) soundtrack_->write_rest(container_);
    return container_.commit();
  }

 private:
  class Encoder : public SegmentWriter {
   public:
    Encoder(VideoOutput& video, const Stretch& stretch, int threads)
        : video_(video),
          encoding_(video.encoding_of(stretch)),
          threads_(threads),
          convert_(make_converter(encoding_)) {
      frame_->width = video.encoding_.size.width;
      frame_->height = video.encoding_.size.height;
      frame_->format = pixel_format_of(video.encoding_);
      checked(av_frame_get_buffer(frame_.get(), 0), "hold a frame");
      if (encoding_.format == Format::mov) slices_.emplace(encoding_);
    }

    void write(const Damage& damage, std::int64_t frame) override {
      checked(av_frame_make_writable(frame_.get()), "hold a frame");
      const Changes changes = convert_(damage, *frame_);
      frame_->pts = frame - video_.encoding_.frames.first;
      if (slices_) {
        std::vector<Packet> one;
        one.push_back(slices_->encode_frame(*frame_, changes));
        return submit(std::move(one));
      }
      AVCodecContext* codec = open_codec();
      steer_encoder(encoding_, in_segment_++, changes, *codec, *frame_);
      copy_color_tags(*codec, *frame_);
      std::vector<Packet> packets = encode(codec, frame_.get());
      if (alpha_) alpha_->add_to(*packets.at(0), *frame_);
      submit(std::move(packets));
    }

    std::string end_segment() override {
      if (codec_) submit(encode(codec_.get(), nullptr));
      codec_.reset();
      alpha_.reset();
      in_segment_ = 0;
      return std::exchange(segment_, {});
    }

   private:
    void submit(std::vector<Packet> packets) {
      for (const Packet& packet : packets) {
        if (!video_.lasting_codec_) append_packet(segment_, *packet);
      }
      video_.submit(std::move(packets));
    }

    AVCodecContext* open_codec() {
      if (video_.lasting_codec_) return video_.lasting_codec_.get();
      if (codec_) return codec_.get();
      codec_ = open_video_encoder(encoding_, threads_);
      if (has_lossy_alpha(encoding_)) alpha_.emplace(encoding_, threads_);
      if (header_of(*codec_) != video_.header_)
        throw std::runtime_error("the encoders of two segments have different headers");
      return codec_.get();
    }

    VideoOutput& video_;
    Encoding encoding_;
    int threads_;
    Converter convert_;
    AvFrame frame_{allocated(av_frame_alloc())};
    Codec codec_;
    std::optional<ProResSlices> slices_;
    std::optional<AlphaEncoder> alpha_;
    std::int64_t in_segment_ = 0;
    std::string segment_;
  };

  [[nodiscard]] Encoding encoding_of(const Stretch& stretch) const {
    Encoding own = encoding_;
    own.frames = stretch.frames;
    own.content = stretch.content;
    own.soft = stretch.soft;
    return own;
  }

  static std::string header_of(const AVCodecContext& codec) {
    return {codec.extradata, codec.extradata + codec.extradata_size};
  }

  /// Packets of later segments wait here until all before them are written.
  void submit(std::vector<Packet> packets) {
    const std::lock_guard lock(mutex_);
    for (Packet& packet : packets) {
      const std::int64_t frame = packet->pts;
      waiting_.emplace(frame, std::move(packet));
    }
    write_what_is_next();
  }

  void write_what_is_next() {
    for (;;) {
      if (auto next = waiting_.extract(written_)) {
        write_frame(std::move(next.mapped()));
        continue;
      }
      const auto segment = encoded_.extract(written_);
      if (!segment) return;
      const std::string spilled =
          segment.mapped() ? "" : read_file(spill_.value().path() / std::to_string(written_));
      if (segment.mapped()) held_bytes_ -= segment.mapped()->size();
      for (std::string_view bytes = segment.mapped() ? *segment.mapped() : spilled; !bytes.empty();)
        write_frame(take_packet(bytes));
    }
  }

  void write_frame(Packet packet) {
    packet->duration = 1;
    packet->pts = packet->dts = written_;
    container_.write(std::move(packet), 0, frame_time_);
    ++written_;
    if (soundtrack_) soundtrack_->write_until(encoding_.rate.time_of(written_), container_);
  }

  Encoding encoding_;
  AVRational frame_time_{encoding_.rate.seconds, encoding_.rate.frames};
  Container container_;
  fs::path folder_;
  std::string header_;
  /// A GIF has one encoder from start to end.
  Codec lasting_codec_;
  std::optional<Soundtrack> soundtrack_;
  std::mutex mutex_;
  std::map<std::int64_t, Packet> waiting_;
  /// Whole segments, by their first frames. A null one is in `spill_`.
  std::map<std::int64_t, std::shared_ptr<const std::string>> encoded_;
  std::size_t held_bytes_ = 0;
  std::optional<ScratchFolder> spill_;
  std::int64_t written_ = 0;
};

}  // namespace

std::unique_ptr<Output> open_video(const fs::path& file, const Encoding& encoding) {
  return std::make_unique<VideoOutput>(file, encoding);
}

}  // namespace pendula
