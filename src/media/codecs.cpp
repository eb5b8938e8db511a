// The settings of each video encoder. docs/performance.md has the measurements behind them.
#include "media/codecs.hpp"

#if __has_include(<libavutil/video_hint.h>)
#define PENDULA_VIDEO_HINTS
extern "C" {
#include <libavutil/video_hint.h>
}
#endif

#include <fmt/core.h>

#include "media/convert.hpp"

namespace pendula {
namespace {

template <class Value>
Value by_effort(const Encoding& encoding, Value draft, Value normal, Value best) {
  return encoding.effort == Effort::draft ? draft : encoding.effort == Effort::normal ? normal : best;
}

void set_x264(const Encoding& encoding, Options& options) {
  options.set("preset", by_effort(encoding, "ultrafast", encoding.busy ? "superfast" : "veryfast", "faster"));
  // A constant quantiser needs no look-ahead, which on line art costs as much as the encoding itself, and it
  // keeps the quality level across the joins of segments.
  options.set("qp", std::to_string(encoding.quality.value_or(by_effort(encoding, 32, 26, 16))));
  std::string params = "bframes=0:scenecut=0:weightp=0:rc-lookahead=0:sync-lookahead=0:stitchable=1";
  // Finer chroma keeps a small bob's colour, and keeping faint residuals wipes away the ghosts of rods.
  if (encoding.effort != Effort::draft && !encoding.busy)
    params += ":chroma-qp-offset=-8:no-dct-decimate=1:deadzone-inter=17:ipratio=1.6";
  options.set("x264-params", params);
#ifdef PENDULA_VIDEO_HINTS
  options.set("mb_info", "1");
#endif
}

void set_vp9(const Encoding& encoding, Options& options) {
  options.set("deadline", by_effort(encoding, "realtime", "realtime", "good"));
  options.set("cpu-used", by_effort(encoding, "8", "7", "4"));
  // VP9's scale ends at 63 where H.264's ends at 51.
  const int quantiser =
      encoding.quality ? *encoding.quality * 63 / 51 : by_effort(encoding, 36, encoding.busy ? 32 : 22, 12);
  // Alpha shares the quantiser, and at any loss a clear background turns into a faint haze.
  if (encoding.alpha && !encoding.quality) {
    options.set("lossless", "1");
  } else {
    for (const char* name : {"crf", "qmin", "qmax"}) options.set(name, std::to_string(quantiser));
  }
  options.set("b", "0");
  options.set("lag-in-frames", "0");
  options.set("auto-alt-ref", "0");
  options.set("row-mt", "1");
}

}  // namespace

std::int64_t segment_frames_of(const Encoding& encoding) {
  // A GIF's frames are differences all the way through, and every ProRes frame stands alone.
  if (encoding.format == Format::gif) return encoding.frames.count();
  if (encoding.format == Format::mov) return 8;
  // Each segment costs a key frame. An even number of equal ones ends at the same time on every lane.
  constexpr std::int64_t longest = 480;
  constexpr std::int64_t shortest = 60;
  const std::int64_t segments = 2 * ((encoding.frames.count() + 2 * longest - 1) / (2 * longest));
  return std::max(shortest, (encoding.frames.count() + segments - 1) / segments);
}

Codec open_video_encoder(const Encoding& encoding, int threads) {
  constexpr std::array names{"libx264", "libvpx-vp9", "prores_ks", "gif"};
  Codec codec = new_encoder(names.at(static_cast<std::size_t>(encoding.format)));
  codec->width = encoding.size.width;
  codec->height = encoding.size.height;
  codec->sample_aspect_ratio = {1, 1};
  codec->pix_fmt = pixel_format_of(encoding);
  codec->framerate = {encoding.rate.frames, encoding.rate.seconds};
  codec->time_base = av_inv_q(codec->framerate);
  codec->gop_size = static_cast<int>(segment_frames_of(encoding));
  codec->thread_count = threads;
  codec->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
  if (encoding.format != Format::gif) {
    codec->color_range = AVCOL_RANGE_MPEG;
    codec->colorspace = AVCOL_SPC_BT709;
    codec->color_primaries = AVCOL_PRI_BT709;
    codec->color_trc = AVCOL_TRC_BT709;
  }
  if (encoding.format <= Format::webm) codec->chroma_sample_location = AVCHROMA_LOC_CENTER;
  Options options;
  if (encoding.format == Format::mp4) set_x264(encoding, options);
  if (encoding.format == Format::webm) set_vp9(encoding, options);
  if (encoding.format == Format::mov) {
    options.set("profile", "4444");
    // A fixed quantiser skips the encoder's slow search for one.
    codec->flags |= AV_CODEC_FLAG_QSCALE;
    codec->global_quality = by_effort(encoding, 8, 4, 2) * FF_QP2LAMBDA;
  }
  checked(avcodec_open2(codec.get(), nullptr, options.address()),
          fmt::format("start the encoder {}", codec->codec->name));
  return codec;
}

void hint_damage([[maybe_unused]] const Encoding& encoding, [[maybe_unused]] const Damage& damage,
                 [[maybe_unused]] AVFrame& frame) {
#ifdef PENDULA_VIDEO_HINTS
  if (encoding.format != Format::mp4) return;
  av_frame_remove_side_data(&frame, AV_FRAME_DATA_VIDEO_HINT);
  AVVideoHint* hint = allocated(av_video_hint_create_side_data(&frame, damage.size()));
  hint->type = AV_VIDEO_HINT_TYPE_CHANGED;
  std::ranges::transform(damage, av_video_hint_rects(hint), [&](const Tile& tile) {
    const auto whole = [](int value) { return static_cast<std::uint32_t>(value); };
    const Size extent = tile.extent(encoding.size);
    return AVVideoRect{whole(tile.left), whole(tile.top), whole(extent.width), whole(extent.height)};
  });
#endif
}

}  // namespace pendula
