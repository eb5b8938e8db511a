#include "raster/vector.hpp"

#include <cairo-pdf.h>
#include <cairo-svg.h>

#include "raster/canvas.hpp"
#include "raster/light.hpp"

namespace pendula {
namespace {

/// SVG viewers blend neighbouring pixels, so each square cell gets at least as many as it covers.
Image with_square_cells(const Image& image, const Box& box) {
  const auto repeats = [](double pixels, int cells) {
    return std::max(static_cast<int>(std::ceil(pixels / cells)), std::min(32, 1024 / cells));
  };
  const int across = repeats(box.width(), image.size.width);
  const int down = repeats(box.height(), image.size.height);
  Image large({image.size.width * across, image.size.height * down});
  for (int y = 0; y < large.size.height; ++y) {
    for (int x = 0; x < large.size.width; ++x) large.row(y)[x] = image.row(y / down)[x / across];
  }
  return large;
}

struct Page {
  Canvas canvas;
  Size size;
  const Context& context;

  void set_color(const Color& color) const {
    cairo_set_source_rgba(canvas.cairo(), color.red, color.green, color.blue, color.alpha);
  }

  void draw(const Figure& figure, const Item& item) const {
    set_color(item.color);
    canvas.draw(figure);
  }

  // A fading stroke is a stack of ever shorter ones that all end at the head. Each is a single stroke, so
  // crossings do not darken, and each adds just enough opacity to reach the next level.
  void draw(const Ribbon& ribbon, const Item& item) const {
    const Curve& curve = *ribbon.curve;
    const std::size_t finished = vertices_until(curve, ribbon.now);
    if (finished == 0) return;
    const int levels = std::isfinite(ribbon.fade) ? 32 : 1;
    for (int level = 0; level < levels; ++level) {
      const double from = std::max(curve[0].time, ribbon.now - ribbon.fade * (1 - (level + 0.5) / levels));
      const Point start = ribbon.transform(point_at(curve, from));
      Path path;
      path.segment(start, start);
      for (std::size_t i = vertices_until(curve, from); i < finished; ++i) {
        if (curve[i].jump) path.move_to(ribbon.transform(curve[i].at));
        path.line_to(ribbon.transform(curve[i].at));
      }
      path.line_to(ribbon.transform(point_at(curve, ribbon.now)));
      set_color(item.color.faded(1 / (levels - item.color.alpha * level)));
      canvas.draw(Figure{shared(std::move(path)), {}, ribbon.width});
    }
  }

  void draw(const Bitmap& bitmap, const Item& /*item*/) const {
    if (bitmap.box.empty()) return;
    const bool squares = bitmap.box.width() >= least_square_cell * bitmap.image->size.width;
    canvas.draw(squares ? with_square_cells(*bitmap.image, bitmap.box) : *bitmap.image, bitmap.box);
  }

  void draw(const Light& light, const Item& item) const {
    const Sprite sprite = expose(light, Rect::touched(item.clip, size), context);
    if (!sprite.rect.empty()) canvas.draw(sprite.image, sprite.rect.box());
  }
};

}  // namespace

std::string draw_vectors(const DisplayList& list, Size size, const Color& background, VectorFormat format,
                         const Context& context) {
  std::string bytes;
  const cairo_write_func_t append = [](void* to, const unsigned char* data, unsigned length) {
    static_cast<std::string*>(to)->append(reinterpret_cast<const char*>(data), length);
    return CAIRO_STATUS_SUCCESS;
  };
  const auto create =
      format == VectorFormat::svg ? cairo_svg_surface_create_for_stream : cairo_pdf_surface_create_for_stream;
  const Page page{Canvas(Surface(create(append, &bytes, size.width, size.height))), size, context};
  if (format == VectorFormat::svg)
    cairo_svg_surface_set_document_unit(page.canvas.surface(), CAIRO_SVG_UNIT_PX);
  cairo_t* cairo = page.canvas.cairo();
  page.set_color(background);
  cairo_paint(cairo);
  for (const Item& item : list) {
    const Box clip = Rect::touched(item.clip, size).box();
    cairo_reset_clip(cairo);
    if (item.clip != everywhere) {
      cairo_rectangle(cairo, clip.left, clip.top, clip.width(), clip.height());
      cairo_clip(cairo);
    }
    std::visit([&](const auto& shape) { page.draw(shape, item); }, item.shape);
  }
  page.canvas.flush();
  cairo_surface_finish(page.canvas.surface());
  check(cairo_surface_status(page.canvas.surface()));
  return bytes;
}

}  // namespace pendula
