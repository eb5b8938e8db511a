#pragma once

#include <array>

#include "physics/force.hpp"

namespace pendula {

struct Gravity {
  static constexpr Stage stage = Stage::effective_gravity;
  static constexpr Effect effect = Effect::conserves;
  static constexpr double standard = 9.80665;

  double acceleration = standard;  // m/s²

  [[nodiscard]] bool acts() const { return acceleration != 0; }
  [[nodiscard]] static double frequency() { return 0; }
  [[nodiscard]] auto parameters() const { return std::array{acceleration}; }

  template <class Scalar>
  void add_term(const Scalar& /*wave*/, Field<Scalar>& field) const {
    field.down = field.down + Scalar(acceleration);
  }
  [[nodiscard]] double potential(const Body& body) const {
    return body.mass * acceleration * body.position.y;
  }
};

}  // namespace pendula
