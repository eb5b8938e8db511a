#pragma once

#include <array>

#include "physics/chain/force.hpp"
#include "physics/scheme.hpp"

namespace pendula {

struct Gravity {
  static constexpr Stage stage = Stage::effective_gravity;
  static constexpr Effect effect = Effect::conserves;
  double acceleration = standard_gravity;  // m/s²

  [[nodiscard]] bool acts() const { return acceleration != 0; }
  [[nodiscard]] static double frequency() { return 0; }
  [[nodiscard]] auto parameters() const { return std::array{acceleration}; }

  template <class Scalar>
  static void add_term(const Scalar* parameters, const Scalar& /*wave*/, Field<Scalar>& field) {
    field.down = field.down + parameters[0];
  }

  [[nodiscard]] Vec2 pull(const Body& body) const { return {0, -body.mass * acceleration}; }

  [[nodiscard]] double potential(const Body& body) const {
    return body.mass * acceleration * body.position.y;
  }
};

}  // namespace pendula
