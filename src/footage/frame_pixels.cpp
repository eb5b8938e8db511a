#include "footage/frame_pixels.hpp"

#include <cairo.h>

extern "C" {
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>
}

#include <algorithm>
#include <cmath>
#include <utility>

#include "av/ffmpeg.hpp"
#include "footage/high_range.hpp"

namespace pendula {
namespace {

int matrix_of(const AVFrame& frame) {
  if (frame.colorspace != AVCOL_SPC_UNSPECIFIED) return frame.colorspace;
  // As players guess it.
  return std::min(frame.width, frame.height) >= 720 ? SWS_CS_ITU709 : SWS_CS_ITU601;
}

/// A view of at least this box of a frame, and the box that it is of.
std::pair<AvFrame, Box> part_of(const AVFrame& frame, const Box& wanted) {
  // The margin is for the filters, and the steps keep rows aligned and whole pixels of colour.
  constexpr double step = 64;
  const Box wider = wanted.grown(8);
  const Box box = Box{step * std::floor(wider.left / step), step * std::floor(wider.top / step),
                      step * std::ceil(wider.right / step), step * std::ceil(wider.bottom / step)}
                      .within({0, 0, 1.0 * frame.width, 1.0 * frame.height});
  AvFrame part(allocated(av_frame_clone(&frame)));
  part->crop_left = static_cast<std::size_t>(box.left);
  part->crop_top = static_cast<std::size_t>(box.top);
  part->crop_right = static_cast<std::size_t>(frame.width - box.right);
  part->crop_bottom = static_cast<std::size_t>(frame.height - box.bottom);
  checked(av_frame_apply_cropping(part.get(), AV_FRAME_CROP_UNALIGNED), "crop a frame");
  return {std::move(part), box};
}

AvFrame converted(const AVFrame& frame, Size size, AVPixelFormat format, int matrix) {
  const Handle<SwsContext, sws_freeContext> scaler(allocated(sws_getContext(
      frame.width, frame.height, static_cast<AVPixelFormat>(frame.format), size.width, size.height, format,
      SWS_BICUBIC | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT, nullptr, nullptr, nullptr)));
  constexpr int unchanged = 1 << 16;
  sws_setColorspaceDetails(scaler.get(), sws_getCoefficients(matrix),
                           frame.color_range == AVCOL_RANGE_JPEG ? 1 : 0, sws_getCoefficients(matrix), 0, 0,
                           unchanged, unchanged);
  AvFrame result(allocated(av_frame_alloc()));
  result->width = size.width;
  result->height = size.height;
  result->format = format;
  checked(av_frame_get_buffer(result.get(), 0), "convert a frame");
  checked(
      sws_scale(scaler.get(), frame.data, frame.linesize, 0, frame.height, result->data, result->linesize),
      "convert a frame");
  return result;
}

AvFrame in_srgb(const AVFrame& frame, Size size, int matrix) {
  AvFrame rgb = converted(frame, size, AV_PIX_FMT_RGB32, matrix);
  if (frame.color_primaries == AVCOL_PRI_BT2020) {
    take_to_srgb({reinterpret_cast<Pixel*>(rgb->data[0]), rgb->linesize[0] / sizeof(Pixel) * size.height},
                 frame.color_trc == AVCOL_TRC_ARIB_STD_B67 ? Transfer::hybrid_log_gamma
                 : frame.color_trc == AVCOL_TRC_SMPTE2084  ? Transfer::perceptual_quantiser
                                                           : Transfer::standard);
  }
  return rgb;
}

using Surface = Handle<cairo_surface_t, cairo_surface_destroy>;

/// Fills `crop`, which `placement` takes to the target, from a source that `to_shown` takes to the same space
/// as the crop.
void paint(cairo_surface_t* target, const Affine& placement, const Box& crop, const AVFrame& source,
           const Affine& to_shown) {
  const Handle<cairo_t, cairo_destroy> cairo(cairo_create(target));
  const auto transform = [&](const Affine& by) {
    const cairo_matrix_t matrix{by.across.x, by.across.y, by.down.x, by.down.y, by.offset.x, by.offset.y};
    cairo_transform(cairo.get(), &matrix);
  };
  transform(placement);
  cairo_rectangle(cairo.get(), crop.left, crop.top, crop.width(), crop.height());
  transform(to_shown);
  const Surface pixels(cairo_image_surface_create_for_data(source.data[0], CAIRO_FORMAT_RGB24, source.width,
                                                           source.height, source.linesize[0]));
  cairo_set_source_surface(cairo.get(), pixels.get(), 0, 0);
  cairo_pattern_set_extend(cairo_get_source(cairo.get()), CAIRO_EXTEND_PAD);
  cairo_pattern_set_filter(cairo_get_source(cairo.get()), CAIRO_FILTER_BILINEAR);
  cairo_fill(cairo.get());
}

}  // namespace

Image picture_of(const Footage& footage, const AVFrame& frame, const Box& crop, const Affine& placement,
                 Size size, const Context& context) {
  Image image(size);
  const Box seen = placement.inverse()(Box{0, 0, 1.0 * size.width, 1.0 * size.height}).within(crop);
  if (seen.empty()) return image;
  const Affine to_shown = Affine{
      {1.0 * footage.stored_size.width / frame.width, 0},
      {0, 1.0 * footage.stored_size.height /
              frame.height}}.then(footage.stored_to_shown);
  const auto [part, box] = part_of(frame, to_shown.inverse()(seen));
  // Cairo's quick filter would alias what it shrinks, so that is done first.
  const Affine to_image = to_shown.then(placement);
  const auto side = [](double pixels, Point each) {
    return std::max(1, static_cast<int>(std::lround(pixels * std::min(length(each), 1.0))));
  };
  const AvFrame source = in_srgb(
      *part, {side(box.width(), to_image.across), side(box.height(), to_image.down)}, matrix_of(frame));
  const Affine from_source =
      Affine{{box.width() / source->width, 0}, {0, box.height() / source->height}, {box.left, box.top}}.then(
          to_shown);
  constexpr int band = 64;
  context.for_each((size.height + band - 1) / band, [&](std::size_t i) {
    const int top = static_cast<int>(i) * band;
    const Surface target(cairo_image_surface_create_for_data(
        reinterpret_cast<unsigned char*>(image.row(top)), CAIRO_FORMAT_ARGB32, size.width,
        std::min(band, size.height - top), 4 * size.width));
    paint(target.get(), placement.then({.offset = {0, -1.0 * top}}), seen.grown(2).within(crop), *source,
          from_source);
  });
  return image;
}

DecodedFrame as_planar(const Footage& footage, const DecodedFrame& frame) {
  const AVPixFmtDescriptor& format = *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame->format));
  const bool is_planar = format.flags == AV_PIX_FMT_FLAG_PLANAR && format.nb_components == 3 &&
                         format.comp[2].plane == 2 && format.log2_chroma_w <= 1 && format.log2_chroma_h <= 1;
  if (is_planar && Size{frame->width, frame->height} == footage.stored_size) return frame;
  return converted(*frame, footage.stored_size, AV_PIX_FMT_YUV444P, matrix_of(*frame));
}

}  // namespace pendula
