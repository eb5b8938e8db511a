#pragma once

#include <array>
#include <optional>
#include <variant>

#include "base/image.hpp"
#include "shapes/curve.hpp"
#include "shapes/path.hpp"

// Everything that can be on screen, as plain shapes.
namespace pendula {

/// A path, filled, or stroked with round ends if it has a width.
struct Figure {
  SharedPath path;
  Point offset;
  double width = 0;
  auto operator<=>(const Figure&) const = default;
};

/// A curve up to the time `now`, fading with age. Where it crosses itself, only the stronger passage shows.
struct Ribbon {
  std::shared_ptr<const Curve> curve;
  Transform transform;
  double width = 0;
  double now = 0;
  /// The age at which a point has vanished.
  double fade = INFINITY;
};

/// An image stretched over a box of whole pixels.
struct Bitmap {
  std::shared_ptr<const Image> image;
  Box box;
  auto operator<=>(const Bitmap&) const = default;
};

/// A thin line of light, or a spark if its ends are the same.
struct Beam {
  float x0, y0, x1, y1;
  /// Linear red, green and blue, each times the amount, and then the amount.
  std::array<float, 4> light;
};

/// Beams added together, and exposed so that the typical one is well lit.
struct Light {
  std::shared_ptr<const std::vector<Beam>> beams;
  /// The standard deviation of the blur that gives a beam its width.
  double softness = 0;
  double exposure = 1;
  /// Whether it is light on a dark background. Otherwise it is ink on a pale one.
  bool glows = true;
  auto operator<=>(const Light&) const = default;
};

struct Item {
  std::variant<Figure, Ribbon, Bitmap, Light> shape;
  /// Bitmaps and light have their own colours, and take only its alpha.
  Color color;
  /// Whole pixels.
  Box clip = everywhere;
  /// The index of the scene's element that it is a part of. Drawing takes no notice of it.
  std::optional<std::size_t> owner;

  /// Holds all of it that can show.
  [[nodiscard]] Box bounds() const;
};

/// Back to front.
using DisplayList = std::vector<Item>;

inline Item filled(Path path, const Color& color, const Box& clip = everywhere) {
  return {Figure{shared(std::move(path))}, color, clip};
}
inline Item stroked(Path path, double width, const Color& color, const Box& clip = everywhere) {
  return {Figure{shared(std::move(path)), {}, width}, color, clip};
}

}  // namespace pendula
