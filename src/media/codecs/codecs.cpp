// The settings of each video encoder. docs/reference/performance.md has the measurements behind them.
#include "media/codecs/codecs.hpp"

#if __has_include(<libavutil/video_hint.h>)
#define PENDULA_VIDEO_HINTS
extern "C" {
#include <libavutil/video_hint.h>
}
#endif

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "media/codecs/convert.hpp"

namespace pendula {
namespace {

template <class Value>
Value by_effort(const Encoding& encoding, Value draft, Value normal, Value best) {
  return encoding.effort == Effort::draft ? draft : encoding.effort == Effort::normal ? normal : best;
}

/// Encoders skip a block that has changed only a little, which leaves a ghost of a rod or a faded caption
/// until the next key frame. Every so many frames of a segment, a cleaning frame looks at each block more
/// finely. Returns 0 if there are none.
std::int64_t cleaning_period(const Encoding& encoding) {
  if (encoding.effort == Effort::draft) return 0;
  // Rounding down puts one within any half second.
  return std::max(1, encoding.rate.frames / encoding.rate.seconds / 2);
}

bool is_cleaning_frame(const Encoding& encoding, std::int64_t in_segment) {
  const std::int64_t period = cleaning_period(encoding);

  // VP9's real-time key frames leave stripes on a flat colour, so they are among the cleaning frames.
  return period > 0 && (in_segment > 0 || encoding.format == Format::webm) && in_segment % period == 0;
}

/// x264 takes settings for single frames only as a list of zones, given in advance.
std::string x264_cleaning_params(const Encoding& encoding, int quantiser) {
  std::vector<std::string> zones;
  for (std::int64_t frame = 0; frame < segment_frames_of(encoding); ++frame) {
    if (is_cleaning_frame(encoding, frame))
      zones.push_back(fmt::format("{0},{0},q={1},fast-pskip=0", frame, std::max(quantiser, 1)));
  }
  // No zone may be finer than the finest type of frame, and the ratio makes that the unused B-frames.
  return zones.empty() ? "" : fmt::format(":pbratio=0.1:zones={}", fmt::join(zones, "/"));
}

/// The steps of a block's mean, its slow waves and its fine detail, where 16 is the quantiser's own.
std::string x264_matrix(std::string_view name, int side, int mean, int slow, int fine) {
  std::vector<int> steps(static_cast<std::size_t>(side) * side);
  for (int i = 0; i < side * side; ++i)
    steps[i] = i == 0 ? mean : i / side + i % side <= side / 4 ? slow : fine;
  return fmt::format(":{}={}", name, fmt::join(steps, ","));
}

/// An error in a block's mean shows as a band in a glow, and one in its detail hardly shows. Most bytes go on
/// the detail of moving edges.
std::string x264_matrices() {
  return x264_matrix("cqm4iy", 4, 11, 18, 20) + x264_matrix("cqm4py", 4, 11, 18, 20) +
         x264_matrix("cqm8i", 8, 11, 18, 20) + x264_matrix("cqm8p", 8, 11, 18, 20) +
         x264_matrix("cqm4ic", 4, 16, 24, 28) + x264_matrix("cqm4pc", 4, 16, 34, 52);
}

void set_x264(const Encoding& encoding, Options& options) {
  const Content content = encoding.content;
  const bool draft = encoding.effort == Effort::draft;
  const bool normal = encoding.effort == Effort::normal;
  const bool sparse = content == Content::sparse;
  options.set("preset", by_effort(encoding, "ultrafast", content == Content::busy ? "superfast" : "veryfast",
                                  "faster"));
  // These two are in the stream's header, which all the segments of a video share.
  const bool has_finer_chroma = !draft && (sparse || encoding.varied);
  const bool has_matrices = has_finer_chroma && normal && !encoding.quality;
  const bool is_halved = encoding.soft && !encoding.quality && !has_matrices;
  const bool is_compact = encoding.is_for_page && normal && !encoding.quality;

  // A constant quantiser needs no look-ahead, which on line art costs as much as the encoding itself, and it
  // keeps the quality level across the joins of segments.
  const int quantiser =
      encoding.quality.value_or(usual_quality(encoding.effort) - (is_halved ? 6 : 0) + (is_compact ? 4 : 0) +
                                (has_matrices && sparse && !encoding.soft ? 1 : 0));
  std::string params = "bframes=0:scenecut=0:weightp=0:rc-lookahead=0:sync-lookahead=0:stitchable=1";
  // Among many moving lines the eye misses far larger errors, and a wider search finds where each has gone.
  const bool masked = normal && (content == Content::many_lines || content == Content::dense_lines);
  const int coarser =
      !masked || encoding.quality ? 0 : (content == Content::dense_lines ? 9 : 6) - (has_matrices ? 3 : 0);
  options.set("qp", std::to_string(quantiser + coarser));
  if (masked) params += ":me=umh:merange=32:ipratio=2.4";
  // Finer chroma keeps a small bob's colour, and keeping faint residuals leaves fainter ghosts of rods.
  params += has_finer_chroma ? ":chroma-qp-offset=-8" : masked ? ":chroma-qp-offset=-3" : "";
  if (has_matrices) params += x264_matrices();
  if (!draft && sparse)
    params += has_matrices ? ":no-dct-decimate=1:deadzone-inter=17:ipratio=1.3"
                           : ":no-dct-decimate=1:deadzone-inter=17:ipratio=1.6";
  // With whole-pixel motion, x264 need not interpolate all of every frame. Where much glows, a wider search
  // is slow.
  if (normal && sparse)
    params += is_compact      ? ":me=hex:merange=32"
              : encoding.soft ? ":subme=0:me=dia"
                              : ":subme=0:me=hex:merange=32";
  // Deblocking visits every block too, and at this quantiser flat colours have no blocks for it to hide.
  if (normal && sparse && !encoding.soft && !encoding.quality && !is_compact) params += ":no-deblock=1";
  // Only a nearly exact key frame keeps a gradient's dither. What stays still then has it in every frame.
  // A page has too many key frames for that.
  if (is_compact || (encoding.soft && !draft && !encoding.quality))
    params += fmt::format(":ipratio={:.2f}",
                          std::min(std::exp2((quantiser + coarser - (is_compact ? 20 : 5)) / 6.0), 10.0));
  // Half the step. At the usual one, patches of a coloured background stay a few levels off.
  options.set("x264-params", params + x264_cleaning_params(encoding, quantiser - (is_halved ? 2 : 6)));
#ifdef PENDULA_VIDEO_HINTS
  options.set("mb_info", "1");
#endif
}

bool is_lossless_vp9(const Encoding& encoding) { return encoding.alpha && !encoding.quality; }

int vp9_quantiser(const Encoding& encoding, std::int64_t frame) {
  const int usual = encoding.quality
                        ? vp9_scale(*encoding.quality)
                        : by_effort(encoding, 36, encoding.content == Content::sparse ? 22 : 32, 12) /
                              (encoding.soft ? 2 : 1);
  // Where there is alpha, no ghost shows.
  return is_cleaning_frame(encoding, frame) && !encoding.alpha ? std::min(usual, std::max(usual - 30, 2))
                                                               : usual;
}

void set_vp9(const Encoding& encoding, Options& options) {
  options.set("deadline", by_effort(encoding, "realtime", "realtime", "good"));
  options.set("cpu-used", by_effort(encoding, "8", "7", "4"));
  if (is_lossless_vp9(encoding)) {
    options.set("lossless", "1");
  } else {
    // Only the upper limit can change between frames, so the encoder aims above it and the limit decides.
    for (const char* name : {"crf", "qmax"}) options.set(name, "63");
    options.set("qmin", "0");
    // The real-time search for camera pictures skips faint residuals at any quantiser.
    if (encoding.effort == Effort::normal) options.set("tune-content", "screen");
  }
  options.set("b", "0");
  options.set("lag-in-frames", "0");
  options.set("auto-alt-ref", "0");
  options.set("row-mt", "1");
}

/// Tells x264 which macroblocks it need not look at, where FFmpeg can pass that on.
void hint_damage([[maybe_unused]] const Encoding& encoding, [[maybe_unused]] std::int64_t number,
                 [[maybe_unused]] const Changes& changes, [[maybe_unused]] AVFrame& frame) {
#ifdef PENDULA_VIDEO_HINTS
  av_frame_remove_side_data(&frame, AV_FRAME_DATA_VIDEO_HINT);
  // A ghost lies in blocks that no longer change, so a cleaning frame leaves none out.
  if (number == 0 || is_cleaning_frame(encoding, number)) return;
  AVVideoHint* hint = allocated(av_video_hint_create_side_data(&frame, changes.size()));
  hint->type = AV_VIDEO_HINT_TYPE_CHANGED;
  std::ranges::transform(changes, av_video_hint_rects(hint), [&](const Tile* tile) {
    const auto whole = [](int value) { return static_cast<std::uint32_t>(value); };
    const Size extent = tile->extent(encoding.size);
    return AVVideoRect{whole(tile->left), whole(tile->top), whole(extent.width), whole(extent.height)};
  });
#endif
}

Codec new_video_encoder(const Encoding& encoding, int threads) {
  constexpr std::array names{"libx264", "libvpx-vp9", "prores_ks", "gif"};
  Codec codec = new_encoder(names.at(static_cast<std::size_t>(encoding.format)));
  codec->width = encoding.size.width;
  codec->height = encoding.size.height;
  codec->sample_aspect_ratio = {1, 1};
  codec->pix_fmt = has_lossy_alpha(encoding) ? AV_PIX_FMT_YUV420P : pixel_format_of(encoding);
  codec->framerate = {encoding.rate.frames, encoding.rate.seconds};
  codec->time_base = av_inv_q(codec->framerate);
  codec->gop_size = static_cast<int>(segment_frames_of(encoding));
  // Colours and alpha must have their key frames together.
  if (has_lossy_alpha(encoding)) codec->keyint_min = codec->gop_size;
  codec->thread_count = threads;
  codec->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
  if (encoding.format != Format::gif) {
    codec->color_range = AVCOL_RANGE_MPEG;
    codec->colorspace = AVCOL_SPC_BT709;
    codec->color_primaries = AVCOL_PRI_BT709;
    codec->color_trc = AVCOL_TRC_BT709;
  }
  if (encoding.format <= Format::webm) codec->chroma_sample_location = AVCHROMA_LOC_CENTER;
  return codec;
}

}  // namespace

std::int64_t segment_frames_of(const Encoding& encoding) {
  // A GIF's frames are differences all the way through, and every ProRes frame stands alone.
  if (encoding.format == Format::gif) return encoding.frames.count();
  if (encoding.format == Format::mov) return 8;
  // Each segment starts with a key frame, so short ones make a larger file. Long ones leave more to encode
  // again after an edit.
  return encoding.is_for_page ? page_segment_frames : 240;
}

Codec open_alpha_encoder(const Encoding& encoding, int threads) {
  Codec codec = new_video_encoder(encoding, threads);
  Options options;
  set_vp9(encoding, options);
  // Regions are heeded only in real time.
  options.set("deadline", "realtime");
  options.set("cpu-used", "7");
  for (const char* name : {"crf", "qmin", "qmax"}) options.set(name, "1");
  checked(avcodec_open2(codec.get(), nullptr, options.address()), "start the encoder of alpha");
  return codec;
}

Codec open_video_encoder(const Encoding& encoding, int threads) {
  Codec codec = new_video_encoder(encoding, threads);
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

void steer_encoder(const Encoding& encoding, std::int64_t number, const Changes& changes,
                   AVCodecContext& codec, AVFrame& frame) {
  if (encoding.format == Format::mp4) hint_damage(encoding, number, changes, frame);
  if (encoding.format == Format::webm && !is_lossless_vp9(encoding))
    codec.qmax = vp9_quantiser(encoding, number);
}

void copy_color_tags(const AVCodecContext& codec, AVFrame& frame) {
  frame.color_range = codec.color_range;
  frame.colorspace = codec.colorspace;
  frame.color_primaries = codec.color_primaries;
  frame.color_trc = codec.color_trc;
}

}  // namespace pendula
