#pragma once

#include <span>
#include <string_view>
#include <tuple>

#include "physics/trajectory.hpp"

namespace pendula {

/// A pendulum at a simulated time, and for a quantity of a pair the other one.
struct Probe {
  const Trajectory& trajectory;
  const Trajectory& other;
  Vec2 pivot;
  std::size_t link;
  double time;
};

/// One row of the table of quantities.
struct QuantityKind {
  enum class Of { link, pendulum, pair, clock };

  std::string_view name;
  Of of;
  std::string_view symbol;
  std::string_view unit;
  /// The unit of its `_deg` form, if it has one.
  std::string_view degree_unit;
  /// The word for an axis that has several of its like.
  std::string_view family;
  double (*value)(const Probe&);
};

[[nodiscard]] std::span<const QuantityKind> quantity_kinds();
/// Null if there is none.
[[nodiscard]] const QuantityKind* find_quantity(std::string_view name);

struct Quantity {
  const QuantityKind* kind = find_quantity("time");
  std::size_t link = 0;
  bool degrees = false;

  [[nodiscard]] bool is_angle() const { return kind->name == "theta"; }
  [[nodiscard]] bool is_rate() const { return kind->name == "omega"; }
  [[nodiscard]] auto fields() const { return std::tuple(kind->name, link, degrees); }
};

}  // namespace pendula
