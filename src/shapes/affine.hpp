#pragma once

#include "shapes/geometry.hpp"

namespace pendula {

/// Takes a point to offset + x · across + y · down.
struct Affine {
  Point across{1, 0};
  Point down{0, 1};
  Point offset;

  /// Angles run from the +x axis towards +y.
  static Affine turning(double angle) {
    return {{std::cos(angle), std::sin(angle)}, {-std::sin(angle), std::cos(angle)}};
  }
  static Affine of(const Transform& transform) {
    return {{transform.scale, 0}, {0, transform.scale}, transform.offset};
  }

  [[nodiscard]] Point direction(Point way) const { return way.x * across + way.y * down; }
  Point operator()(Point point) const { return offset + direction(point); }
  /// Holds the four corners.
  [[nodiscard]] Box operator()(const Box& box) const {
    Box all;
    for (const double x : {box.left, box.right}) {
      for (const double y : {box.top, box.bottom}) all.include((*this)(Point{x, y}));
    }
    return all;
  }
  [[nodiscard]] Affine then(const Affine& next) const {
    return {next.direction(across), next.direction(down), next(offset)};
  }
  [[nodiscard]] Affine inverse() const {
    const double area = across.x * down.y - across.y * down.x;
    const Affine linear{(1 / area) * Point{down.y, -across.y}, (1 / area) * Point{-down.x, across.x}};
    return {linear.across, linear.down, -1 * linear.direction(offset)};
  }
  bool operator==(const Affine&) const = default;
};

}  // namespace pendula
