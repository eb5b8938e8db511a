#include "footage/footage_reader.hpp"

#include <fmt/format.h>

#include <string>
#include <utility>

#include "base/limits.hpp"
#include "footage/open.hpp"

namespace pendula {

class FootageReader::Decoder {
 public:
  Decoder(const Footage& footage, int threads) : footage_(footage), input_(open_footage(footage)) {
    Options options;
    // One more than the cores keeps them all busy.
    options.set("threads", std::to_string(threads > 1 ? std::min(threads + 1, 8) : 1));
    // A decoder would otherwise paint over damage with a guess.
    options.set("err_detect", "explode");
    options.set("max_pixels", std::to_string(limits::side * limits::side));
    codec_ =
        open_decoder(*input_->streams[footage.stream], "decode " + footage.file.string(), options.address());
  }

  /// Some containers seek only roughly, so the packet is looked for from where they land, or else from the
  /// start.
  void start_at(std::size_t keyframe, const Context& context) {
    avcodec_flush_buffers(codec_.get());
    const std::int64_t stamp = footage_.frames[keyframe].stamp;
    const auto finds_it = [&] {
      while ((waiting_ = next_video_packet(footage_, input_.get())) && waiting_->pts != stamp &&
             waiting_->dts <= stamp)
        context.check();
      return waiting_ && waiting_->pts == stamp;
    };
    if (keyframe > 0 && av_seek_frame(input_.get(), footage_.stream, stamp, AVSEEK_FLAG_BACKWARD) >= 0 &&
        finds_it())
      return;
    input_ = open_footage(footage_);
    waiting_ = nullptr;
    if (keyframe > 0) finds_it();
  }

  /// Nothing at the end, or where the video is damaged.
  DecodedFrame next() {
    AvFrame frame(allocated(av_frame_alloc()));
    int status = 0;
    while ((status = avcodec_receive_frame(codec_.get(), frame.get())) == AVERROR(EAGAIN)) {
      const Packet packet = waiting_ ? std::move(waiting_) : next_video_packet(footage_, input_.get());
      if (avcodec_send_packet(codec_.get(), packet.get()) < 0) return nullptr;
    }
    if (status < 0 || frame->decode_error_flags != 0) return nullptr;
    return frame;
  }

 private:
  const Footage& footage_;
  Input input_;
  Codec codec_;
  Packet waiting_;
};

FootageReader::FootageReader(const Footage& footage, int threads) : footage_(footage), threads_(threads) {}

FootageReader::~FootageReader() = default;

DecodedFrame FootageReader::decode(std::size_t from, std::size_t frame, const Context& context) {
  const std::int64_t stamp = footage_.frames[frame].stamp;
  for (std::size_t number = from;; ++number) {
    context.check();
    DecodedFrame next = decoder_->next();
    if (!next || (footage_.has_stamps && next->pts > stamp)) return nullptr;
    if (footage_.has_stamps ? next->pts == stamp : number == frame) return next;
  }
}

DecodedFrame FootageReader::at(std::size_t frame, const Context& context) {
  if (last_ && frame == last_number_) return last_;
  std::size_t keyframe = footage_.frames[frame].keyframe;
  if (!decoder_) decoder_ = std::make_unique<Decoder>(footage_, threads_);
  // Until the frame is found, the decoder is at no known place.
  if (std::exchange(last_, nullptr) && frame > last_number_ && keyframe <= last_number_ + 8)
    last_ = decode(last_number_ + 1, frame, context);
  // Some files mark frames as keyframes at which a decoder cannot start.
  for (int tries = 0; !last_; ++tries) {
    decoder_->start_at(keyframe, context);
    if ((last_ = decode(keyframe, frame, context))) break;
    if (keyframe == 0)
      footage_.fail(fmt::format("is damaged at or before {:.1f} s", footage_.time_of(frame)),
                    "copy it from the camera again, or cut out a part that is whole");
    keyframe = tries < 3 ? footage_.frames[keyframe - 1].keyframe : 0;
  }
  last_number_ = frame;
  return last_;
}

}  // namespace pendula
