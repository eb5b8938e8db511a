#pragma once

#include <array>
#include <memory>
#include <opencv2/core.hpp>

#include "vision/entry.hpp"

namespace pendula::vision {

inline double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
inline float square(const cv::Vec4f& color) { return color.dot(color); }

/// A part of a picture, in square *cells* of `step` pixels. It is slightly blurred, so that it is smooth from
/// cell to cell.
struct Patch {
  /// Y, U and V in the levels of 8 bits, with 0 for black and for grey, and then a zero.
  cv::Mat4f colors;
  /// In cells.
  cv::Point corner;
  int step = 1;

  /// The column and row at which a point of the picture lies, and the reverse.
  [[nodiscard]] Point index_of(Point point) const {
    return (1.0 / step) * point - Point{corner.x + 0.5, corner.y + 0.5};
  }
  [[nodiscard]] Point point_at(Point index) const {
    return step * (index + Point{corner.x + 0.5, corner.y + 0.5});
  }
};

/// The least power of two at which a circle's radius is at most so many cells.
[[nodiscard]] int step_for(double radius, double most_cells);

/// The colour between the cells, or beyond the edge that at the edge.
[[nodiscard]] cv::Vec4f color_at(const cv::Mat4f& colors, Point index);

struct Frame {
  std::array<cv::Mat, 3> planes;
  /// Takes its values to those of 8 bits.
  double gain = 1;
  std::shared_ptr<const void> owner;

  Frame() = default;
  explicit Frame(const Planes& given);

  [[nodiscard]] Box box() const { return {0, 0, 1.0 * planes[0].cols, 1.0 * planes[0].rows}; }
  /// The pixels of the picture that one of a plane's spans, across and down.
  [[nodiscard]] cv::Size subsampling(std::size_t plane) const;
  /// Covers `area`, which may reach past the picture's edge.
  [[nodiscard]] Patch patch(const Box& area, int step) const;
  /// Whether nothing in the whole picture has changed by more than an encoder changes it.
  [[nodiscard]] bool looks_like(const Frame& other) const;
};

/// The square that holds a circle.
inline Box around(Point center, double radius) {
  return Box{center.x, center.y, center.x, center.y}.grown(radius);
}

}  // namespace pendula::vision
