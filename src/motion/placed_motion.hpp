#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <span>
#include "cache/cached_function.hpp"
#include "physics/instant.hpp"
#include "scene/quantities/quantity.hpp"

// Motions and their quantities as values that need no scene, so that they can be the arguments of a cached
// function.
namespace pendula {

[[nodiscard]] Cached<Trajectory> trajectory_of(const Stepping& stepping,
                                               const Cached<Integration>& integration);

/// One member's motion, and where its scene has put it.
struct PlacedMotion {
  /// Null unless the member is traced.
  Cached<Trajectory> trajectory;
  Vec2 pivot;
  /// See Scene::energy_zero.
  std::optional<double> energy_zero;
  /// The simulated time at which its data end, or infinity.
  double known_until = INFINITY;
};

/// A quantity of particular pendulums, as a function of the simulated time.
struct Signal {
  struct Term {
    /// Null unless the term names a pendulum.
    std::shared_ptr<const PlacedMotion> owner;
    /// If it is of a pendulum, its position among that one's observables.
    std::size_t observable = 0;
  };

  Quantity quantity;
  /// Each is null unless the quantity needs it: the pendulum that it is of, and the other one of a pair.
  std::shared_ptr<const PlacedMotion> subject;
  std::shared_ptr<const PlacedMotion> other;
  std::vector<Term> terms;

  /// In the quantity's own unit. Positions include the pivot's.
  [[nodiscard]] double operator()(double time) const;
  /// For a state of its subject that was found some other way.
  [[nodiscard]] double in(const Instant& now) const;
  /// The simulated time at which any data that it needs end, or infinity.
  [[nodiscard]] double known_until() const;
};

/// From signals for x and y, and perhaps z. With none it is zero.
[[nodiscard]] inline Vec3 vector_at(std::span<const Signal> parts, double time) {
  const auto part = [&](std::size_t axis) { return axis < parts.size() ? parts[axis](time) : 0; };
  return {{part(0), part(1)}, part(2)};
}

}  // namespace pendula
