#pragma once

#include <concepts>
#include <cstddef>
#include <span>

#include "physics/vectors.hpp"

// What a force is. Each is one file in forces/, and is listed in forces.hpp.
namespace pendula {

/// Where a force's term joins the equations. The order of operations is part of a scene's motion, so this is
/// fixed.
enum class Stage {
  /// add_term(parameters, wave, Field&)
  effective_gravity,
  /// add_term(parameters, wave, pose, torques): to the generalised force on each angle.
  generalised_forces,
  /// add_term(parameters, wave, pose, alpha): to θ'' after the solve.
  accelerations
};

enum class Effect {
  /// It has potential(Body).
  conserves,
  /// It has add_power(wave, bodies, watts), which is never positive.
  dissipates,
  /// It has add_power(wave, bodies, watts), and its `wave` is cos(frequency() · t + phase).
  drives
};

/// Gravity as it is felt at the pivot, in m/s².
template <class Scalar>
struct Field {
  Scalar down;
  Scalar left;
};

/// The sines and cosines of the angles, and their rates.
template <class Vector>
struct Pose {
  const Vector& sin;
  const Vector& cos;
  const Vector& omega;
  /// Of each link, only if quadratic drag acts: its length, the distance to its centre of mass, and its mass.
  const Vector& lengths;
  const Vector& centers;
  const Vector& masses;
};

/// A link as seen from the pivot.
struct Body {
  std::size_t link = 0;
  double mass = 0;
  /// Of its centre of mass.
  Vec2 position;
  Vec2 velocity;
  double theta = 0;
  double omega = 0;
  double kinetic_energy = 0;
};

/// A term's Scalar is a double, SIMD lanes or a Taylor series, so it may only be added, subtracted,
/// multiplied, divided, given to sqrt and made from a double. It is given the force's parameters() as
/// Scalars, since each lane may have its own. A force that is no pure torque also has pull(Body), in newtons.
template <class F>
concept Force = requires(const F force) {
  { F::stage } -> std::convertible_to<Stage>;
  { F::effect } -> std::convertible_to<Effect>;
  // A force that does not act is left out altogether.
  { force.acts() } -> std::same_as<bool>;
  // Its fastest, in rad/s, which a step must resolve.
  { force.frequency() } -> std::same_as<double>;
  // Every number that decides what it does, for the keys of caches.
  { force.parameters() } -> std::convertible_to<std::span<const double>>;
};

}  // namespace pendula
