#include "raster/vector.hpp"

#include <cairo-pdf.h>
#include <cairo-svg.h>

#include "base/handle.hpp"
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

using Group = Handle<cairo_pattern_t, cairo_pattern_destroy>;

struct ItemPainter {
  const Canvas& canvas;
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
      // Several vertices may share the first time.
      const bool whole = from == curve[0].time;
      const Point start = ribbon.transform(whole ? curve[0].at : point_at(curve, from));
      Path path;
      path.segment(start, start);
      for (std::size_t i = whole ? 1 : vertices_until(curve, from); i < finished; ++i) {
        if (curve[i].jump) path.move_to(ribbon.transform(curve[i].at));
        path.line_to(ribbon.transform(curve[i].at));
      }
      path.line_to(ribbon.transform(point_at(curve, ribbon.now)));
      set_color(item.color.faded(1 / (levels - item.color.alpha * level)));
      canvas.draw(Figure{shared(std::move(path)), {}, ribbon.width});
    }
  }

  void draw(const Bitmap& bitmap, const Item& item) const {
    if (bitmap.box.empty()) return;
    const bool squares = bitmap.box.width() >= least_square_cell * bitmap.image->size.width;
    canvas.draw(squares ? with_square_cells(*bitmap.image, bitmap.box) : *bitmap.image, bitmap.box,
                item.color.alpha);
  }

  void draw(const Light& light, const Item& item) const {
    const Sprite sprite = expose(light, Rect::touched(item.clip, size), context);
    if (!sprite.rect.empty()) canvas.draw(sprite.image, sprite.rect.box(), item.color.alpha);
  }

  void clip_to(const Box& box) const {
    cairo_rectangle(canvas.cairo(), box.left, box.top, box.width(), box.height());
    cairo_clip(canvas.cairo());
  }

  void draw(const DisplayList& list) const {
    for (const Item& item : list) {
      cairo_save(canvas.cairo());
      if (item.clip != everywhere) clip_to(Rect::touched(item.clip, size).box());
      std::visit([&](const auto& shape) { draw(shape, item); }, item.shape);
      cairo_restore(canvas.cairo());
    }
  }

  void draw(const VectorPage::Layer& layer, std::vector<Group>& groups) const {
    if (layer.opacity < 1) cairo_push_group(canvas.cairo());
    set_color(layer.background);
    cairo_paint(canvas.cairo());
    draw(layer.list);
    if (layer.opacity >= 1) return;
    cairo_set_source(canvas.cairo(), groups.emplace_back(cairo_pop_group(canvas.cairo())).get());
    cairo_paint_with_alpha(canvas.cairo(), layer.opacity);
  }
};

}  // namespace

struct VectorDocument::Contents {
  Size frame;
  std::optional<Paper> paper;
  std::string bytes;
  /// Cairo 1.16 leaks a copy of a group that goes before its SVG document.
  std::vector<Group> groups;
  std::optional<Canvas> canvas;
  int pages = 0;
};

VectorDocument::VectorDocument(VectorFormat format, Size frame, std::optional<Paper> paper)
    : contents_(std::make_unique<Contents>()) {
  if (paper && paper->turns && (frame.width > frame.height) != (paper->width > paper->height))
    std::swap(paper->width, paper->height);
  contents_->frame = frame;
  contents_->paper = paper;
  const cairo_write_func_t append = [](void* to, const unsigned char* data, unsigned length) {
    static_cast<std::string*>(to)->append(reinterpret_cast<const char*>(data), length);
    return CAIRO_STATUS_SUCCESS;
  };
  const auto create =
      format == VectorFormat::svg ? cairo_svg_surface_create_for_stream : cairo_pdf_surface_create_for_stream;
  const Paper page = paper.value_or(Paper{1.0 * frame.width, 1.0 * frame.height});
  const Canvas& canvas =
      contents_->canvas.emplace(Surface(create(append, &contents_->bytes, page.width, page.height)));
  if (format == VectorFormat::svg) cairo_svg_surface_set_document_unit(canvas.surface(), CAIRO_SVG_UNIT_PX);
}

VectorDocument::~VectorDocument() = default;

void VectorDocument::add(const VectorPage& page, const Context& context) {
  const Canvas& canvas = contents_->canvas.value();
  const ItemPainter painter{canvas, contents_->frame, context};
  const Box frame{0, 0, 1.0 * contents_->frame.width, 1.0 * contents_->frame.height};
  if (contents_->pages++ > 0) cairo_show_page(canvas.cairo());
  cairo_save(canvas.cairo());
  if (const auto& paper = contents_->paper) {
    // Printers leave a rim of the paper blank.
    const Box room =
        Box{0, 0, paper->width, paper->height}.grown(-0.05 * std::min(paper->width, paper->height));
    const Point needed{frame.right, frame.bottom + (page.footer.empty() ? 0 : footer_share * frame.right)};
    const double scale = std::min(room.width() / needed.x, room.height() / needed.y);
    const Point corner = room.center() - scale / 2 * needed;
    cairo_translate(canvas.cairo(), corner.x, corner.y);
    cairo_scale(canvas.cairo(), scale, scale);
    painter.draw(page.footer);
    painter.clip_to(frame);
  }
  for (const VectorPage::Layer& layer : page.layers) painter.draw(layer, contents_->groups);
  cairo_restore(canvas.cairo());
  if (!page.bookmark.empty()) {
    cairo_pdf_surface_add_outline(canvas.surface(), CAIRO_PDF_OUTLINE_ROOT, page.bookmark.c_str(),
                                  ("page=" + std::to_string(contents_->pages)).c_str(),
                                  CAIRO_PDF_OUTLINE_FLAG_OPEN);
  }
}

std::string VectorDocument::finish() {
  const Canvas& canvas = contents_->canvas.value();
  canvas.flush();
  cairo_surface_finish(canvas.surface());
  check(cairo_surface_status(canvas.surface()));
  return contents_->bytes;
}

}  // namespace pendula
