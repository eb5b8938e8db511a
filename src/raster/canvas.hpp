#pragma once

#include <cairo.h>

#include "base/handle.hpp"
#include "shapes/display_list.hpp"

namespace pendula {

using Surface = Handle<cairo_surface_t, cairo_surface_destroy>;
using Pattern = Handle<cairo_pattern_t, cairo_pattern_destroy>;

/// Throws for any status but success.
void check(cairo_status_t status);

/// A view of an image's pixels, which must outlive it.
[[nodiscard]] Surface surface_of(const Image& image);

/// A Cairo surface and the context that draws on it.
class Canvas {
 public:
  explicit Canvas(Surface surface);

  [[nodiscard]] cairo_t* cairo() const { return cairo_.get(); }
  [[nodiscard]] cairo_surface_t* surface() const { return surface_.get(); }

  /// In the present source.
  void draw(const Figure& figure) const;
  void draw(const Ball& ball, const Color& color) const;
  void draw(const Image& image, const Box& box, double opacity = 1) const;
  /// Makes the drawing so far visible in the surface's memory, and throws if any of it failed.
  void flush() const;

 private:
  Surface surface_;
  Handle<cairo_t, cairo_destroy> cairo_;
};

}  // namespace pendula
