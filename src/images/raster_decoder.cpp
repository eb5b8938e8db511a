#include <fmt/format.h>
#include <gdk-pixbuf/gdk-pixbuf.h>

#include <optional>
#include <stdexcept>

#include "base/handle.hpp"
#include "images/decoders.hpp"

namespace pendula {

namespace {

using Pixbuf = Handle<GdkPixbuf, g_object_unref>;

bool is_png(std::string_view bytes) { return bytes.starts_with("\x89PNG"); }

/// Each segment of a JPEG's header is a marker and its length.
std::size_t start_of_scan(std::string_view bytes) {
  std::size_t at = 2;
  const auto byte = [&](std::size_t offset) -> std::size_t {
    return static_cast<unsigned char>(bytes[at + offset]);
  };
  while (at + 4 <= bytes.size() && byte(0) == 0xFF && byte(1) != 0xDA)
    at += byte(1) == 0xFF ? 1 : 2 + 256 * byte(2) + byte(3);
  return at;
}

/// With `header_only` it stops once it knows the size, and returns null.
Pixbuf read_pixels(std::string_view bytes, bool header_only) {
  struct Header {
    bool enough;
    std::optional<Size> size;

    [[nodiscard]] bool too_large() const {
      return size && (std::max(size->width, size->height) > image_limits::side ||
                      size->area() > image_limits::pixels);
    }
    [[nodiscard]] bool stops() const { return (size && enough) || too_large(); }
  } header{header_only};
  GError* failure = nullptr;
  const Handle<GdkPixbufLoader, g_object_unref> loader(
      gdk_pixbuf_loader_new_with_type(is_png(bytes) ? "png" : "jpeg", &failure));
  if (loader) {
    const auto on_size = +[](GdkPixbufLoader* own, int width, int height, Header* found) {
      found->size = {width, height};
      // A size of nothing makes it give up before it allocates.
      if (found->stops()) gdk_pixbuf_loader_set_size(own, 0, 0);
    };
    g_signal_connect(loader.get(), "size-prepared", G_CALLBACK(on_size), &header);
    gdk_pixbuf_loader_write(loader.get(), reinterpret_cast<const guchar*>(bytes.data()), bytes.size(),
                            &failure);
    gdk_pixbuf_loader_close(loader.get(), failure == nullptr ? &failure : nullptr);
  }
  const Handle<GError, g_error_free> error(failure);
  if (header.too_large()) {
    throw std::runtime_error(fmt::format(
        "has {}x{} pixels, past the limit of {} on a side and {} million in all", header.size->width,
        header.size->height, image_limits::side, image_limits::pixels / 1'000'000));
  }
  if (header.stops()) return nullptr;
  if (error || gdk_pixbuf_loader_get_pixbuf(loader.get()) == nullptr)
    throw std::runtime_error(fmt::format("is damaged ({})", error ? error->message : "it has no picture"));
  return Pixbuf(gdk_pixbuf_apply_embedded_orientation(gdk_pixbuf_loader_get_pixbuf(loader.get())));
}

}  // namespace

bool is_raster(std::string_view bytes) { return is_png(bytes) || bytes.starts_with("\xFF\xD8\xFF"); }

void check_raster(std::string_view bytes) {
  read_pixels(bytes, true);
  // The decoders fill in what is missing without a word. Phones put a video after a JPEG's end marker, so
  // that is sought from the start of the picture, which is past any thumbnail.
  const bool whole = is_png(bytes) ? bytes.rfind("IEND") != std::string_view::npos
                                   : bytes.find("\xFF\xD9", start_of_scan(bytes)) != std::string_view::npos;
  if (!whole) throw std::runtime_error("is cut short");
}

Image decode_raster(std::string_view bytes, Size room) {
  const Pixbuf whole = read_pixels(bytes, false);
  if (!whole) throw std::bad_alloc();
  Image image(fitted_size(gdk_pixbuf_get_width(whole.get()), gdk_pixbuf_get_height(whole.get()), room));
  // When it shrinks, this filter averages all the pixels that it covers.
  const Pixbuf fitted(
      gdk_pixbuf_scale_simple(whole.get(), image.size.width, image.size.height, GDK_INTERP_BILINEAR));
  if (!fitted) throw std::bad_alloc();
  const int channels = gdk_pixbuf_get_n_channels(fitted.get());
  for (int y = 0; y < image.size.height; ++y) {
    const guint8* next =
        gdk_pixbuf_read_pixels(fitted.get()) + std::ptrdiff_t{y} * gdk_pixbuf_get_rowstride(fitted.get());
    for (int x = 0; x < image.size.width; ++x, next += channels)
      image.row(y)[x] = scaled(0xFF000000 | Pixel{next[0]} << 16U | Pixel{next[1]} << 8U | next[2],
                               channels == 4 ? next[3] : 255);
  }
  return image;
}

}  // namespace pendula
