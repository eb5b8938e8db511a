#pragma once

#include <vector>

#include "keys/element_keys.hpp"
#include "keys/facts.hpp"
#include "keys/names.hpp"

namespace pendula {

/// The last bobs of some pendulums, as balls that can hit each other.
struct Collision {
  std::vector<MemberId> between;
  std::vector<double> radii;
  double restitution = 1;
};

struct CollisionKeys {
  Section section{
      .name = "collision", .header = "`[[collision]]`", .example = "between = NAMES\nradius = 0.02"};
  Key<Names> between{section,
                     "between",
                     "The pendulums whose last bobs can hit each other.",
                     {.required = true, .refers = Refers::pendulum}};
  Key<double> radius{section,
                     "radius",
                     "The radius of each of those bobs. They are drawn at this size.",
                     {.otherwise = "required", .bounds = positive, .unit = "m"}};
  Key<std::vector<double>> radii{section,
                                 "radii",
                                 "A radius for each, in place of one for all.",
                                 {.bounds = positive, .unit = "m", .rival = "radius"}};
  Key<double> restitution{
      section,
      "restitution",
      "How fast they move apart after an impact, over how fast they met. With 1, no energy is lost.",
      {.fallback = 1, .bounds = any_share}};
  ElementKeys element{section, {.help = "Bobs that bounce off each other.", .role = KeyRole::physics}};

  /// The bobs get their radii.
  [[nodiscard]] Collision read(const Table& table, Scene& scene) const;

  void describe(const Collision& collision, const Scene& /*scene*/, Facts& facts) const {
    facts.add(between, collision.between);
    facts.add(radius, collision.radii[0]);
    facts.add(radii, collision.radii);
    facts.add(restitution, collision.restitution);
  }
};

}  // namespace pendula
