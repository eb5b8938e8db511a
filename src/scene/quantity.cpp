#include "scene/quantity.hpp"

#include <algorithm>
#include <vector>

#include "physics/energy.hpp"

namespace pendula {
namespace {

using Of = QuantityKind::Of;

Vec2 end_of_link(const Probe& p) { return p.pivot + p.trajectory.joints_at(p.time)[p.link + 1]; }
Energy energy_of(const Probe& p) { return energy(p.trajectory.chain(), p.trajectory.state_at(p.time)); }
Vec2 tip_of(const Trajectory& trajectory, double time) { return trajectory.joints_at(time).back(); }

}  // namespace

std::span<const QuantityKind> quantity_kinds() {
  // The symbols are Unicode's mathematical italics, which Latin Modern Math has.
  static const std::vector<QuantityKind> all{
      {"theta", Of::link, "𝜃", "rad", "°", "angle",
       [](const Probe& p) { return p.trajectory.angles_at(p.time)[p.link]; }},
      {"omega", Of::link, "𝜔", "rad/s", "°/s", "angular_velocity",
       [](const Probe& p) { return p.trajectory.state_at(p.time).omega[p.link]; }},
      {"x", Of::link, "𝑥", "m", "", "position", [](const Probe& p) { return end_of_link(p).x; }},
      {"y", Of::link, "𝑦", "m", "", "position", [](const Probe& p) { return end_of_link(p).y; }},
      {"energy", Of::pendulum, "energy", "J", "", "energy",
       [](const Probe& p) { return energy_of(p).total(); }},
      {"kinetic", Of::pendulum, "kinetic", "J", "", "energy",
       [](const Probe& p) { return energy_of(p).kinetic; }},
      {"potential", Of::pendulum, "potential", "J", "", "energy",
       [](const Probe& p) { return energy_of(p).potential; }},
      {"time", Of::clock, "𝑡", "s", "", "time", [](const Probe& p) { return p.time; }},
      {"separation", Of::pair, "separation", "m", "", "separation",
       [](const Probe& p) { return norm(tip_of(p.trajectory, p.time) - tip_of(p.other, p.time)); }},
  };
  return all;
}

const QuantityKind* find_quantity(std::string_view name) {
  const auto all = quantity_kinds();
  const auto found = std::ranges::find(all, name, &QuantityKind::name);
  return found == all.end() ? nullptr : &*found;
}

}  // namespace pendula
