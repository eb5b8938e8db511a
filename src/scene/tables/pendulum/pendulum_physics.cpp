#include "scene/tables/pendulum/pendulum_physics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/text.hpp"
#include "scene/keys/names.hpp"
#include "scene/tables/pendulum/pendulum_table.hpp"

namespace pendula {
namespace {

using std::numbers::pi;

/// One value for each link: those given, or else those handed on, if they fit or are all the usual one.
std::vector<double> per_link(const Table& table, const std::optional<std::vector<double>>& given,
                             const std::vector<double>& handed_on, std::size_t links, std::string_view name,
                             double usual) {
  if (given) return *given;
  if (std::ranges::all_of(handed_on, [&](double value) { return value == usual; }))
    return std::vector(links, usual);
  if (handed_on.size() != links)
    table.fail(
        pendulum_keys().lengths,
        fmt::format("has another number of links than the pendulum that this is like, so give its {} too",
                    name));
  return handed_on;
}

/// `lent` is the start that `start_from` names.
void read_start(const Table& table, const std::optional<State>& lent, Physics& physics) {
  const std::size_t links = physics.chain.links();
  State& start = physics.start;
  physics.measured.reset();
  if (const Table measured = table.table(pendulum_keys().measured); measured.present()) {
    start = physics.measured.emplace(read_measured(measured, links, 1 / typical_rate(physics.chain, {})))
                .recording->state_at(0);
    physics.mode.reset();
    return;
  }
  if (lent && lent->theta.size() != links)
    table.fail(pendulum_keys().start_from, fmt::format("names a pendulum of {}, and this one has {}",
                                                       counted(std::ssize(lent->theta), "link"), links));
  if (lent) {
    start = *lent;
    physics.mode.reset();
  }
  auto angles = pendulum_keys().angles.read(table, links);
  if (angles) physics.mode.reset();
  if (const Table mode = table.table(pendulum_keys().mode); mode.present()) {
    const auto& own = keys_of<ModeKeys>();
    mode.require(own.number);
    physics.mode = {
        static_cast<std::size_t>(mode.given(own.number, {Bounds{1, static_cast<double>(links)}}).value() - 1),
        mode[own.amplitude] * radians_per_degree};
  }
  if (physics.mode && physics.mode->index >= links)
    table.fail(pendulum_keys().lengths, "has fewer links than the number of the mode that it starts in");
  // One that is like a pendulum in a mode starts in its own.
  if (physics.mode) angles = physics.mode->angles(physics.chain);
  if (!angles && start.theta.empty()) table.fail("needs its starting angles: 'angles_deg' or 'angles_rad'");
  start.theta = per_link(table, angles, start.theta, links, "angles", 0);
  if (table.has(pendulum_keys().angles.radians) &&
      std::ranges::any_of(start.theta, [](double angle) { return std::abs(angle) > 2 * pi + 1; }))
    table.warn(pendulum_keys().angles.radians, "is more than a whole turn in radians",
               "did you mean 'angles_deg'?");
  start.omega =
      per_link(table, pendulum_keys().velocities.read(table, links), start.omega, links, "velocities", 0);
  const auto nudge = pendulum_keys().nudge.read(table, links);
  for (std::size_t i = 0; nudge && i < links; ++i) {
    const double nudged = start.theta[i] + (*nudge)[i];
    if ((*nudge)[i] != 0 && nudged == start.theta[i])
      table.warn(pendulum_keys().nudge.in_use(table),
                 "is too small to change the angle in a double, which has about 16 digits, so it is lost");
    start.theta[i] = nudged;
  }
}

Physics read_physics(const Table& table, const std::optional<State>& lent, Physics physics) {
  Chain& chain = physics.chain;
  if (chain.lengths.empty()) table.require(pendulum_keys().lengths);
  chain.lengths = table.given(pendulum_keys().lengths).value_or(chain.lengths);
  const std::size_t links = chain.links();
  if (links < 1 || links > limits::links)
    table.fail(pendulum_keys().lengths,
               fmt::format("must have from 1 to {} links, not {}", limits::links, links));
  chain.masses = per_link(table, table.given(pendulum_keys().masses, {.links = links}), chain.masses, links,
                          "masses", 1);

  chain.kind = table.given(pendulum_keys().links).value_or(chain.kind);
  chain.model = table.given(pendulum_keys().model).value_or(chain.model);
  pendulum_keys().forces.read(table, chain.forces);
  const auto read_list = [&](const Key<std::vector<double>>& key, std::vector<double>& list) {
    list = table.given(key, {.links = links}).value_or(list);
    if (!list.empty() && list.size() != links)
      table.fail(
          pendulum_keys().lengths,
          fmt::format("has another number of links than the pendulum that this is like, so give its {} too",
                      key.name()));
  };
  read_list(pendulum_keys().centers, chain.centers);
  read_list(pendulum_keys().inertias, chain.inertias);
  read_list(pendulum_keys().forces.joint_damping, chain.forces.get<JointFriction>().damping);
  for (std::size_t i = 0; table.has(pendulum_keys().centers) && i < links; ++i) {
    if (chain.center_share(i) > 5)
      table.warn(pendulum_keys().centers, fmt::format("puts the mass of link {} far past its end", i + 1),
                 "it is in metres");
  }
  read_start(table, lent, physics);
  physics.pivot = table.given(pendulum_keys().pivot).value_or(physics.pivot);
  physics.method = table.given(pendulum_keys().method).value_or(physics.method);
  if (const auto step = table.given(pendulum_keys().step)) physics.step = step;
  if (physics.method == Method::exact && !physics.measured && links > limits::exact_links)
    table.fail(pendulum_keys().lengths,
               fmt::format(R"(can have at most {} links with method = "exact")", limits::exact_links));
  return physics;
}

}  // namespace

Physics resolve_physics(const std::vector<Table>& tables, const Scene& scene, std::size_t index,
                        const Physics& defaults, std::vector<std::optional<Physics>>& known,
                        std::size_t depth) {
  if (known[index]) return *known[index];
  const Table& table = tables[index];
  if (depth > tables.size())
    table.fail(table.has(pendulum_keys().start_from) ? pendulum_keys().start_from : pendulum_keys().like,
               "leads round in a circle", "one of these pendulums must have its own physics");
  const auto like = table.given(pendulum_keys().like);
  const Physics base =
      like ? resolve_physics(tables, scene,
                             find_members(table, pendulum_keys().like, *like, scene).front().pendulum,
                             defaults, known, depth + 1)
           : defaults;
  std::optional<State> lent;
  if (const auto name = table.given(pendulum_keys().start_from))
    lent = resolve_physics(tables, scene,
                           find_members(table, pendulum_keys().start_from, *name, scene).front().pendulum,
                           defaults, known, depth + 1)
               .start;
  return *(known[index] = read_physics(table, lent, base));
}

void warn_if_balanced(const Table& table, const Physics& physics) {
  const auto vertical = [](double angle) {
    return std::abs(std::remainder(angle, pi)) < 1e-15 * std::abs(angle) || angle == 0;
  };
  const auto& [theta, omega] = physics.start;
  if (physics.method != Method::exact && !physics.chain.driven() && !physics.chain.linear() &&
      physics.chain.gravity() > 0 && std::ranges::all_of(theta, vertical) &&
      std::ranges::all_of(omega, [](double rate) { return rate == 0; }) &&
      std::ranges::any_of(theta, [](double angle) { return std::cos(angle) < 0; })) {
    table.warn(pendulum_keys().angles.in_use(table),
               "is exactly balanced upright, so it will not move until rounding topples it",
               "tilt it a little");
  }
}

}  // namespace pendula
