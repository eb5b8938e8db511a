#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "expressions/trig.hpp"
#include "physics/chain/forces.hpp"
#include "physics/scheme.hpp"

namespace pendula {

enum class LinkKind { point, rod, string };
/// The equations as they are, or linearised about hanging straight down.
enum class ModelKind { full, small_angle };

/// Links hinged end to end, in SI units. Its coordinates are their angles from straight down,
/// counter-clockwise.
struct Chain {
  std::vector<double> lengths;
  std::vector<double> masses;
  Forces forces;
  LinkKind kind = LinkKind::point;
  ModelKind model = ModelKind::full;
  /// From each link's upper joint to its centre of mass, and its moment of inertia about that. Either may be
  /// empty, and is then as `kind` has it.
  std::vector<double> centers;
  std::vector<double> inertias;
  /// The most torque that each joint's dry friction gives, for every joint or for none. With any, even at
  /// zero, it has events.
  std::vector<double> dry_friction;
  /// Those that its string can wrap round, from the pivot.
  std::vector<Vec2> pegs;

  [[nodiscard]] std::size_t links() const { return lengths.size(); }
  [[nodiscard]] bool linear() const { return model == ModelKind::small_angle; }
  /// Whether all the mass is at the ends of the links.
  [[nodiscard]] bool has_bobs() const { return kind != LinkKind::rod && !has_bodies(); }
  [[nodiscard]] bool has_events() const { return kind == LinkKind::string || !dry_friction.empty(); }
  [[nodiscard]] bool has_bodies() const { return !centers.empty() || !inertias.empty(); }
  /// How far along a link its centre of mass lies, as a share of its length.
  [[nodiscard]] double center_share(std::size_t link) const {
    return !centers.empty() ? centers[link] / lengths[link] : kind == LinkKind::rod ? 0.5 : 1;
  }
  [[nodiscard]] double center(std::size_t link) const {
    return !centers.empty() ? centers[link] : center_share(link) * lengths[link];
  }
  [[nodiscard]] double inertia(std::size_t link) const {
    return !inertias.empty()       ? inertias[link]
           : kind == LinkKind::rod ? masses[link] * lengths[link] * lengths[link] / 12
                                   : 0;
  }

  [[nodiscard]] double gravity() const { return forces.get<Gravity>().acceleration; }
  [[nodiscard]] bool driven() const { return forces.any(Effect::drives); }
  [[nodiscard]] bool conservative() const { return !driven() && !forces.any(Effect::dissipates); }
  /// The farthest that the tip can be from where the pivot rests.
  [[nodiscard]] double reach() const;
  bool operator==(const Chain&) const = default;
};

/// Calls visit(index, place) for the pivot and then each link's end, measured from where the pivot rests.
template <class Visit>
void for_each_joint(const Chain& chain, const double* theta, double time, const Visit& visit) {
  Vec2 place;
  if (const auto& shake = chain.forces.get<Shake>(); shake.acts())
    place = sin_cos(shake.angle_at(time)).cos * shake.amplitude;
  visit(0, place);
  for (std::size_t i = 0; i < chain.links(); ++i) {
    const auto [sin, cos] = sin_cos(theta[i]);
    place = place + chain.lengths[i] * Vec2{sin, -cos};
    visit(i + 1, place);
  }
}

[[nodiscard]] std::vector<Vec2> joints(const Chain& chain, std::span<const double> theta, double time);
[[nodiscard]] std::vector<Vec2> joint_velocities(const Chain& chain, std::span<const double> state,
                                                 double time);

}  // namespace pendula
