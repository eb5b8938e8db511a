#include "raster/canvas.hpp"

#include <cmath>
#include <stdexcept>
#include <string>
#include <utility>

#include "shapes/confine.hpp"

namespace pendula {

void check(cairo_status_t status) {
  if (status != CAIRO_STATUS_SUCCESS)
    throw std::runtime_error(std::string("cannot draw: ") + cairo_status_to_string(status));
}

Surface surface_of(const Image& image) {
  auto* bytes = reinterpret_cast<unsigned char*>(const_cast<Pixel*>(image.pixels.data()));
  return Surface(cairo_image_surface_create_for_data(bytes, CAIRO_FORMAT_ARGB32, image.size.width,
                                                     image.size.height, 4 * image.size.width));
}

Canvas::Canvas(Surface surface) : surface_(std::move(surface)), cairo_(cairo_create(surface_.get())) {
  cairo_set_line_cap(cairo(), CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(cairo(), CAIRO_LINE_JOIN_ROUND);
  // The default of a tenth of a pixel leaves corners on small circles, placed differently by each version.
  cairo_set_tolerance(cairo(), 0.02);
  check(cairo_status(cairo()));
}

void Canvas::draw(const Figure& figure) const {
  // Cairo works in fixed point, in which the slopes of very long lines overflow.
  const Box bounds = figure.path->bounds().moved(figure.offset);
  const bool far = !figure.path->empty() && bounds.within(guard_band) != bounds;
  const Path near = far ? confined(*figure.path, guard_band.moved(-1 * figure.offset)) : Path();
  const Path& path = far ? near : *figure.path;
  const Point* next = path.points().data();
  const auto take = [&] { return *next++ + figure.offset; };
  for (const Path::Verb verb : path.verbs()) {
    if (verb == Path::Verb::close) {
      cairo_close_path(cairo());
      continue;
    }
    const Point a = take();
    if (verb == Path::Verb::curve) {
      const Point b = take();
      const Point c = take();
      cairo_curve_to(cairo(), a.x, a.y, b.x, b.y, c.x, c.y);
    } else {
      (verb == Path::Verb::move ? cairo_move_to : cairo_line_to)(cairo(), a.x, a.y);
    }
  }
  cairo_set_line_width(cairo(), figure.width);
  (figure.width > 0 ? cairo_stroke : cairo_fill)(cairo());
}

void Canvas::draw(const Ball& ball, const Color& color) const {
  const Point glint = ball.center - ball.radius * Point{0.33, 0.4};
  const Point shade = ball.center - ball.radius * Point{0.12, 0.15};
  const Pattern lit(cairo_pattern_create_radial(glint.x, glint.y, 0, shade.x, shade.y, 1.2 * ball.radius));
  // Above 0 it is mixed with white, and below with black.
  for (const auto& [offset, light] :
       {std::pair(0.0, 0.9), {0.12, 0.62}, {0.3, 0.2}, {0.5, 0.0}, {0.8, -0.36}, {1.0, -0.62}}) {
    const auto mix = [share = light * ball.shading](double value) {
      return std::lerp(value, share > 0 ? 1.0 : 0.0, std::abs(share));
    };
    cairo_pattern_add_color_stop_rgba(lit.get(), offset, mix(color.red), mix(color.green), mix(color.blue),
                                      color.alpha);
  }
  cairo_set_source(cairo(), lit.get());
  draw(Figure{shared(Path().circle(ball.center, ball.radius))});
}

void Canvas::draw(const Image& image, const Box& box, double opacity) const {
  // Vector surfaces read a source when the page ends, so they get a copy that they own.
  const Canvas copy(
      Surface(cairo_image_surface_create(CAIRO_FORMAT_ARGB32, image.size.width, image.size.height)));
  cairo_set_source_surface(copy.cairo(), surface_of(image).get(), 0, 0);
  cairo_paint_with_alpha(copy.cairo(), opacity);
  cairo_save(cairo());
  cairo_translate(cairo(), box.left, box.top);
  const double stretch = box.width() / image.size.width;
  cairo_scale(cairo(), stretch, box.height() / image.size.height);
  cairo_set_source_surface(cairo(), copy.surface(), 0, 0);
  cairo_pattern_set_extend(cairo_get_source(cairo()), CAIRO_EXTEND_PAD);
  // Large cells stay square, and small ones are blended.
  cairo_pattern_set_filter(cairo_get_source(cairo()),
                           stretch >= least_square_cell ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_GOOD);
  cairo_rectangle(cairo(), 0, 0, image.size.width, image.size.height);
  cairo_fill(cairo());
  cairo_restore(cairo());
}

void Canvas::flush() const {
  cairo_surface_flush(surface());
  check(cairo_status(cairo()));
}

}  // namespace pendula
