#pragma once

#include <tuple>
#include "elements/map.hpp"
#include "picture/axes.hpp"

namespace pendula {

/// How a map's values become colours: along its bar, and for angles also across it.
class MapColoring {
 public:
  MapColoring(const PictureBuilder& builder, const Map& map, const StartGrid& grid);

  /// For a cell that has no value, or none yet.
  [[nodiscard]] Pixel blank() const { return blank_; }
  /// From a cell's `count` values.
  [[nodiscard]] Pixel pixel(const double* values, std::size_t count) const;
  /// Beside the axes, and no further right than `right`.
  [[nodiscard]] DisplayList bar(PictureBuilder& builder, const Axes& axes, double right) const;
  [[nodiscard]] auto fields() const { return std::tie(form_, blank_, bar_.range, key_.pixels); }

 private:
  MapScale::Form form_{};
  Pixel blank_;
  Axis bar_;
  Image key_;
};

}  // namespace pendula
