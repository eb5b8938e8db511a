#pragma once

#include <vector>

#include "keys/facts.hpp"
#include "reading/pendulum/look_keys.hpp"

namespace pendula {

[[nodiscard]] const Section& physics_section();
[[nodiscard]] const Section& pendulum_section();

struct PendulumTables {
  Table physics;
  LookTables look;
  std::vector<Table> pendulums;
  std::vector<Table> pegs;
};

/// Gives the scene its step, and a pendulum for each table, which has a name and a label but no physics yet.
void read_pendulum_names(const PendulumTables& tables, Scene& scene);

/// Once it has its members, gives them any colours that its table names.
void read_own_colors(const Table& table, Pendulum& pendulum);

/// Once all the pendulums have their members, since these keys can name any of them.
void read_timings_and_trail_colors(const PendulumTables& tables, Scene& scene);
/// Whether any pendulum is left to take its colours from the palette.
[[nodiscard]] bool takes_palette(const PendulumTables& tables);
/// Once the elements are read, warns of keys that the rest of the scene leaves without effect.
void review_pendulums(const PendulumTables& tables, const Scene& scene);

void describe_physics(const Scene& scene, Facts& facts);
/// The physics are those of its first member. `timing` is in plain video seconds.
void describe_pendulum(const Pendulum& pendulum, double step, const Timing& timing, Facts& facts);

}  // namespace pendula
