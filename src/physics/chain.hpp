#pragma once

#include <cstddef>
#include <vector>

namespace pendula {

/// Metres, y up.
struct Vec2 {
  double x = 0;
  double y = 0;
  bool operator==(const Vec2&) const = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator*(double scale, Vec2 v) { return {scale * v.x, scale * v.y}; }
[[nodiscard]] double norm(Vec2 v);

enum class LinkKind { point, rod };

/// A torque of amplitude · cos(frequency · t) on the first link.
struct Torque {
  double amplitude = 0;  // N·m
  double frequency = 0;  // rad/s
  bool operator==(const Torque&) const = default;
};

/// The pivot is displaced by amplitude · cos(frequency · t).
struct Shake {
  Vec2 amplitude;
  double frequency = 0;  // rad/s
  bool operator==(const Shake&) const = default;
};

/// Links hinged end to end, in SI units.
struct Chain {
  std::vector<double> lengths;
  std::vector<double> masses;
  double gravity = 9.80665;
  LinkKind kind = LinkKind::point;
  /// Each bit of mass is slowed by this share of its velocity relative to the pivot, per second.
  double damping = 0;
  Torque torque;
  Shake shake;

  [[nodiscard]] std::size_t links() const { return lengths.size(); }
  [[nodiscard]] bool driven() const { return torque.amplitude != 0 || shake.amplitude != Vec2{}; }
  [[nodiscard]] bool conservative() const { return !driven() && damping == 0; }
  /// The fastest frequency of anything that drives it, in rad/s.
  [[nodiscard]] double drive_frequency() const;
  /// The farthest that the tip can be from where the pivot rests.
  [[nodiscard]] double reach() const;
  bool operator==(const Chain&) const = default;
};

/// Absolute angles from straight down, counter-clockwise, and their rates.
struct State {
  std::vector<double> theta;
  std::vector<double> omega;
  bool operator==(const State&) const = default;
};

/// What acts on a chain from outside at one moment.
template <class Scalar>
struct Forcing {
  Scalar torque;
  Scalar pivot_ax;
  Scalar pivot_ay;
};

/// From the cosines of the torque's phase and the shake's.
template <class Scalar>
Forcing<Scalar> forcing_of(const Chain& chain, const Scalar& torque_cos, const Scalar& shake_cos) {
  const Scalar frequency(chain.shake.frequency);
  const Scalar pull = -(frequency * frequency) * shake_cos;
  return {Scalar(chain.torque.amplitude) * torque_cos, pull * Scalar(chain.shake.amplitude.x),
          pull * Scalar(chain.shake.amplitude.y)};
}

[[nodiscard]] Forcing<double> forcing_at(const Chain& chain, double time);

/// The pivot and then each link's end, measured from where the pivot rests.
[[nodiscard]] std::vector<Vec2> joints(const Chain& chain, const std::vector<double>& theta, double time);
/// The velocities of joints().
[[nodiscard]] std::vector<Vec2> joint_velocities(const Chain& chain, const State& state, double time);

}  // namespace pendula
