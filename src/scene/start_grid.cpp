#include "scene/start_grid.hpp"

#include <numbers>

namespace pendula {

Vec2 StartGrid::position_of(std::size_t cell) const {
  const std::size_t row = cell / cells.width;
  const std::size_t column = cell % cells.width;
  return {x.range.at((static_cast<double>(column) + 0.5) / cells.width),
          y.range.at(1 - (static_cast<double>(row) + 0.5) / cells.height)};
}

State StartGrid::start_of(std::size_t cell) const {
  State start = base;
  const auto set = [&](const Quantity& quantity, double value) {
    (quantity.is_angle() ? start.theta : start.omega)[quantity.link] =
        quantity.degrees ? value * (std::numbers::pi / 180) : value;
  };
  const Vec2 position = position_of(cell);
  set(x.quantity, position.x);
  set(y.quantity, position.y);
  return start;
}

}  // namespace pendula
