#pragma once

#include <cstddef>
#include <vector>

#include "physics/forces.hpp"

namespace pendula {

enum class LinkKind { point, rod };

/// Links hinged end to end, in SI units.
struct Chain {
  std::vector<double> lengths;
  std::vector<double> masses;
  Forces forces;
  LinkKind kind = LinkKind::point;

  [[nodiscard]] std::size_t links() const { return lengths.size(); }
  [[nodiscard]] double gravity() const { return forces.get<Gravity>().acceleration; }
  [[nodiscard]] bool driven() const { return forces.any(Effect::drives); }
  [[nodiscard]] bool conservative() const { return !driven() && !forces.any(Effect::dissipates); }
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

/// The pivot and then each link's end, measured from where the pivot rests.
[[nodiscard]] std::vector<Vec2> joints(const Chain& chain, const std::vector<double>& theta, double time);
/// The velocities of joints().
[[nodiscard]] std::vector<Vec2> joint_velocities(const Chain& chain, const State& state, double time);

}  // namespace pendula
