#include "raster/vector.hpp"

#include <cairo-pdf.h>
#include <cairo-svg.h>

#include "base/handle.hpp"
#include "raster/canvas.hpp"
#include "raster/light/light.hpp"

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

struct ItemPainter {
  const Canvas& canvas;
  Size size;
  const Context& context;
  std::vector<Pattern>& groups;

  [[nodiscard]] cairo_pattern_t* pop_group() const {
    return groups.emplace_back(cairo_pop_group(canvas.cairo())).get();
  }

  void set_color(const Color& color) const {
    cairo_set_source_rgba(canvas.cairo(), color.red, color.green, color.blue, color.alpha);
  }

  void draw(const Figure& figure, const Item& item) const {
    set_color(item.color);
    canvas.draw(figure);
  }

  // A fading stroke is a stack of ever shorter ones that all end at the head. Each is a single stroke, so
  // crossings do not darken, and each adds just enough opacity to reach the next level.
  void draw_fading(const Ribbon& ribbon, const Color& color) const {
    const Curve& curve = *ribbon.curve;
    const std::size_t finished = vertices_until(curve, ribbon.now);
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
      set_color(color.faded(1 / (levels - color.alpha * level)));
      canvas.draw(Figure{shared(std::move(path)), {}, ribbon.width});
    }
  }

  /// Opaque and oldest first, each short enough to have one colour and width.
  void draw_pieces(const Ribbon& ribbon, const Color& color) const {
    const Curve& curve = *ribbon.curve;
    const double oldest = std::max(curve[0].time, ribbon.now - ribbon.fade);
    for (std::size_t i = vertices_until(curve, oldest); i < curve.size() && curve[i - 1].time < ribbon.now;
         ++i) {
      const auto time_at = [&](double share) {
        return std::lerp(std::max(curve[i - 1].time, oldest), std::min(curve[i].time, ribbon.now), share);
      };
      const auto place = [&](double share) { return ribbon.transform(point_at(curve, time_at(share))); };
      const double count =
          curve[i].jump ? 0 : std::clamp(std::ceil(length(place(1) - place(0)) / 8), 1.0, 64.0);
      for (int piece = 0; piece < count; ++piece) {
        const double time = time_at((piece + 0.5) / count);
        set_color(ribbon.colors ? Color::from_hex(ribbon.colors->at(time, ribbon.now) & 0xFFFFFFU)
                                : Color{color.red, color.green, color.blue});
        canvas.draw(Figure{shared(Path().segment(place(piece / count), place((piece + 1) / count))),
                           {},
                           ribbon.width_at(time)});
      }
    }
  }

  void draw(const Ribbon& ribbon, const Item& item) const {
    if (vertices_until(*ribbon.curve, ribbon.now) == 0) return;
    if (!ribbon.colors && ribbon.taper == 0) return draw_fading(ribbon, item.color);
    cairo_push_group(canvas.cairo());
    Ribbon wider = ribbon;
    wider.width += 1;
    draw_fading(wider, {1, 1, 1, item.color.alpha});
    cairo_pattern_t* fading = pop_group();
    cairo_push_group(canvas.cairo());
    draw_pieces(ribbon, item.color);
    cairo_set_source(canvas.cairo(), pop_group());
    cairo_mask(canvas.cairo(), fading);
  }

  void draw(const Ball& ball, const Item& item) const { canvas.draw(ball, item.color); }

  void draw(const Wash& wash, const Item& item) const {
    const auto paint = [&](bool radial, std::size_t count, const auto& color_at) {
      const Pattern gradient(
          radial ? cairo_pattern_create_radial(0.5, 0.5, 0, 0.5, 0.5, std::sqrt(0.5))
                 : cairo_pattern_create_linear(wash.from.x, wash.from.y, wash.to.x, wash.to.y));
      cairo_matrix_t to_shares;
      cairo_matrix_init_scale(&to_shares, 1.0 / size.width, 1.0 / size.height);
      if (radial) cairo_pattern_set_matrix(gradient.get(), &to_shares);
      for (std::size_t i = 0; i < count; ++i) {
        const double share = static_cast<double>(i) / static_cast<double>(count - 1);
        const Color color = color_at(share).faded(item.color.alpha);
        cairo_pattern_add_color_stop_rgba(gradient.get(), share, color.red, color.green, color.blue,
                                          color.alpha);
      }
      cairo_set_source(canvas.cairo(), gradient.get());
      canvas.draw(Figure{shared(Path().rectangle({0, 0, 1.0 * size.width, 1.0 * size.height}))});
    };
    paint(wash.from == wash.to, wash.stops->size(),
          [&](double share) { return color_along(*wash.stops, share); });
    if (wash.vignette > 0)
      paint(true, 17, [&](double share) { return Color{}.faded(1 - wash.brightness_at(share)); });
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

  void draw(const VectorPage::Layer& layer) const {
    if (layer.opacity < 1) cairo_push_group(canvas.cairo());
    set_color(layer.background);
    cairo_paint(canvas.cairo());
    draw(layer.list);
    if (layer.opacity >= 1) return;
    cairo_set_source(canvas.cairo(), pop_group());
    cairo_paint_with_alpha(canvas.cairo(), layer.opacity);
  }
};

}  // namespace

struct VectorDocument::Contents {
  Size frame;
  std::optional<Paper> paper;
  std::string bytes;
  /// Cairo 1.16 leaks a copy of a group that goes before its SVG document.
  std::vector<Pattern> groups;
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
  const ItemPainter painter{canvas, contents_->frame, context, contents_->groups};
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
  for (const VectorPage::Layer& layer : page.layers) painter.draw(layer);
  for (const auto& [at, show] : page.lines) {
    cairo_save(canvas.cairo());
    painter.set_color({});
    cairo_translate(canvas.cairo(), at.x, at.y);
    show(canvas.cairo());
    cairo_restore(canvas.cairo());
  }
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
