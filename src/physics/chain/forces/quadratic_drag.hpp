#pragma once

#include <array>
#include <cmath>
#include <span>
#include "physics/chain/force.hpp"

namespace pendula {

/// Gives each link's centre of mass an acceleration of -coefficient · |v| v, with v relative to the pivot.
struct QuadraticDrag {
  static constexpr Stage stage = Stage::generalised_forces;
  static constexpr Effect effect = Effect::dissipates;

  double coefficient = 0;  // per metre

  [[nodiscard]] bool acts() const { return coefficient != 0; }
  [[nodiscard]] static double frequency() { return 0; }
  [[nodiscard]] auto parameters() const { return std::array{coefficient}; }

  template <class Scalar, class Vector>
  static void add_term(const Scalar* parameters, const Scalar& /*wave*/, const Pose<Vector>& pose,
                       Vector& torques) {
    using std::sqrt;
    Scalar hinge_x(0.0);
    Scalar hinge_y(0.0);
    for (int j = 0; j < torques.size(); ++j) {
      const Scalar x = hinge_x + pose.centers[j] * pose.omega[j] * pose.cos[j];
      const Scalar y = hinge_y + pose.centers[j] * pose.omega[j] * pose.sin[j];
      const Scalar gain = parameters[0] * pose.masses[j] * sqrt(x * x + y * y);
      for (int i = 0; i <= j; ++i)
        torques[i] = torques[i] -
                     gain * (i < j ? pose.lengths[i] : pose.centers[i]) * (x * pose.cos[i] + y * pose.sin[i]);
      hinge_x = hinge_x + pose.lengths[j] * pose.omega[j] * pose.cos[j];
      hinge_y = hinge_y + pose.lengths[j] * pose.omega[j] * pose.sin[j];
    }
  }
  [[nodiscard]] Vec2 pull(const Body& body) const {
    return -coefficient * body.mass * norm(body.velocity) * body.velocity;
  }
  void add_power(double /*wave*/, std::span<const Body> bodies, double& watts) const {
    for (const Body& body : bodies) watts += dot(pull(body), body.velocity);
  }
};

}  // namespace pendula
