#pragma once

#include <array>

#include "physics/force.hpp"

namespace pendula {

/// The pivot is displaced by amplitude · cos(rate · t), and its acceleration is felt as gravity.
struct Shake {
  static constexpr Stage stage = Stage::effective_gravity;
  static constexpr Effect effect = Effect::drives;

  Vec2 amplitude;
  double rate = 0;  // rad/s

  [[nodiscard]] bool acts() const { return amplitude != Vec2{}; }
  [[nodiscard]] double frequency() const { return rate; }
  [[nodiscard]] auto parameters() const { return std::array{amplitude.x, amplitude.y, rate}; }

  template <class Scalar>
  void add_term(const Scalar& wave, Field<Scalar>& field) const {
    const Scalar pull = -(Scalar(rate) * Scalar(rate)) * wave;
    field.down = field.down + pull * Scalar(amplitude.y);
    field.left = field.left + pull * Scalar(amplitude.x);
  }
  void add_power(double wave, std::span<const Body> bodies, double& watts) const {
    Field<double> field{0, 0};
    add_term(wave, field);
    for (const Body& body : bodies)
      watts -= body.mass * (field.left * body.velocity.x + field.down * body.velocity.y);
  }
};

}  // namespace pendula
