#pragma once

#include "base/image.hpp"
#include "scene/pendulum.hpp"
#include "scene/quantity.hpp"
#include "scene/range.hpp"

namespace pendula {

/// Starts of one pendulum's chain that differ in two values, as the cells of a map.
struct StartGrid {
  /// What is wanted of each cell.
  enum class Measure { flip, angles, divergence };
  struct Axis {
    Quantity quantity;
    Range range;
    [[nodiscard]] auto fields() const { return std::tie(quantity, range); }
  };

  Measure measure{};
  MemberId of;
  /// The values that are on neither axis.
  State base;
  Axis x;
  Axis y;
  Size cells;
  Location where;

  /// The values on the axes at the middle of a cell. Cells are counted row by row from the top left.
  [[nodiscard]] Vec2 position_of(std::size_t cell) const;
  [[nodiscard]] State start_of(std::size_t cell) const;
  [[nodiscard]] auto fields() const {
    return std::tie(measure, base.theta, base.omega, x, y, cells.width, cells.height);
  }
};

}  // namespace pendula
