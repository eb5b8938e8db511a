#include <fmt/format.h>

#include <cmath>

#include "scene/read.hpp"

namespace pendula {
namespace {

using std::numbers::pi;

/// What `like` hands on.
struct Physics {
  Chain chain;
  State start;
  Vec2 pivot;
  Method method = Method::rk4;
  std::optional<double> step;
};

constexpr Bounds step_lengths{positive.low, limits::seconds};

void read_drive(const Table& table, Chain& chain) {
  chain.forces.get<Drag>().damping =
      table.number("damping", not_negative).value_or(chain.forces.get<Drag>().damping);
  if (const Table torque = table.table("torque"); torque.present()) {
    chain.forces.get<Torque>() = {torque.required_number("amplitude", any_value),
                                  2 * pi * torque.required_number("frequency_hz", not_negative)};
  }
  if (const Table shake = table.table("shake"); shake.present()) {
    shake.require("amplitude");
    chain.forces.get<Shake>() = {read_point(shake, "amplitude").value(),
                                 2 * pi * shake.required_number("frequency_hz", positive)};
  }
}

Physics read_physics(const Table& table, Physics physics) {
  Chain& chain = physics.chain;
  State& start = physics.start;
  if (chain.lengths.empty()) table.require("lengths");
  chain.lengths = table.numbers("lengths", positive).value_or(chain.lengths);
  const std::size_t links = chain.links();
  if (links < 1 || links > limits::links) {
    table.fail("lengths", fmt::format("must have from 1 to {} links, not {}", limits::links, links));
  }
  const auto inherited = [&](const std::vector<double>& values, std::string_view key, double fallback) {
    if (std::ranges::all_of(values, [&](double value) { return value == fallback; }))
      return std::vector(links, fallback);
    if (values.size() != links) {
      table.fail(
          "lengths",
          fmt::format("has another number of links than the pendulum that this is like, so give its {} too",
                      key));
    }
    return values;
  };
  const auto masses = table.numbers("masses", positive, links, per_link);
  chain.masses = masses ? *masses : inherited(chain.masses, "masses", 1);
  const auto angles = read_angles(table, "angles", links);
  if (!angles && start.theta.empty())
    table.fail("", "needs its starting angles: 'angles_deg' or 'angles_rad'");
  start.theta = angles ? *angles : inherited(start.theta, "angles", 0);
  const auto velocities = read_angles(table, "velocities", links);
  start.omega = velocities ? *velocities : inherited(start.omega, "velocities", 0);
  if (const auto nudge = read_angles(table, "nudge", links)) {
    for (std::size_t i = 0; i < links; ++i) {
      const double nudged = start.theta[i] + (*nudge)[i];
      if ((*nudge)[i] != 0 && nudged == start.theta[i]) {
        table.warn(table.either("nudge_deg", "nudge_rad"),
                   "is too small to change the angle in a double, which has about 16 digits, so it is lost");
      }
      start.theta[i] = nudged;
    }
  }
  chain.kind = table.choice<LinkKind>("links").value_or(chain.kind);
  chain.forces.get<Gravity>().acceleration = table.number("gravity", not_negative).value_or(chain.gravity());
  read_drive(table, chain);
  physics.pivot = read_point(table, "pivot").value_or(physics.pivot);
  physics.method = table.choice<Method>("method").value_or(physics.method);
  if (table.has("step")) physics.step = table.number("step", step_lengths);
  if (physics.method == Method::exact && links > limits::exact_links) {
    table.fail("lengths",
               fmt::format(R"(can have at most {} links with method = "exact")", limits::exact_links));
  }
  return physics;
}

/// Follows `like` back to a pendulum that stands on its own.
Physics resolve_physics(const std::vector<Table>& tables, const Scene& scene, std::size_t index,
                        const Physics& defaults, std::vector<std::optional<Physics>>& known,
                        std::size_t depth = 0) {
  if (known[index]) return *known[index];
  const Table& table = tables[index];
  if (depth > tables.size())
    table.fail("like", "leads round in a circle", "one of these pendulums must have its own physics");
  const auto like = table.text("like");
  const Physics base =
      like ? resolve_physics(tables, scene, find_members(table, "like", *like, scene).front().pendulum,
                             defaults, known, depth + 1)
           : defaults;
  return *(known[index] = read_physics(table, base));
}

void warn_if_balanced(const Table& table, const Physics& physics) {
  const auto vertical = [](double angle) {
    return std::abs(std::remainder(angle, pi)) < 1e-15 * std::abs(angle) || angle == 0;
  };
  const auto& [theta, omega] = physics.start;
  if (physics.method != Method::exact && !physics.chain.driven() && physics.chain.gravity() > 0 &&
      std::ranges::all_of(theta, vertical) &&
      std::ranges::all_of(omega, [](double rate) { return rate == 0; }) &&
      std::ranges::any_of(theta, [](double angle) { return std::cos(angle) < 0; })) {
    table.warn(table.either("angles_deg", "angles_rad"),
               "is exactly balanced upright, so it will not move until rounding topples it",
               "tilt it a little");
  }
}

/// Single pendulums that start visibly as one are a comparison, whether or not a plot says so.
void note_comparisons(Scene& scene) {
  constexpr std::size_t most_compared = 8;
  const std::size_t count = std::min(scene.pendulums.size(), most_compared);
  for (std::size_t a = 0; a < count; ++a) {
    for (std::size_t b = a + 1; b < count; ++b) {
      if (scene.pendulums[a].members.size() > 1 || scene.pendulums[b].members.size() > 1) continue;
      const Pair pair{{a, 0}, {b, 0}};
      const auto tip = [&](MemberId id) {
        return joints(scene.member(id).chain, scene.member(id).start.theta, 0).back();
      };
      if (norm(tip(pair.a) - tip(pair.b)) < parting_distance(scene, pair)) note_pair(scene, pair);
    }
  }
}

}  // namespace

void read_pendulums(const Table& root, Scene& scene) {
  const Table physics = root.table("physics");
  Physics defaults;
  defaults.chain.forces.get<Gravity>().acceleration =
      physics.number("gravity", not_negative).value_or(defaults.chain.gravity());
  defaults.method = physics.choice<Method>("method").value_or(Method::rk4);
  scene.step = physics.number("step", step_lengths);
  scene.step_where = physics.where("step");

  const std::vector<Table> tables = root.tables("pendulum");
  if (tables.empty())
    root.fail("pendulum", "is missing: add a [[pendulum]] table with 'lengths' and 'angles_deg'");
  for (const Table& table : tables) {
    const std::string name = table.text("name").value_or(std::to_string(scene.pendulums.size() + 1));
    if (name.empty() || std::ranges::count(scene.pendulums, name, &Pendulum::name) > 0) {
      table.fail("name", fmt::format("is \"{}\", but each pendulum needs a name of its own", name));
    }
    scene.pendulums.push_back({.name = name, .where = table.where(), .members = {Member{}}});
  }
  std::vector<std::optional<Physics>> known(tables.size());
  std::size_t most_links = 0;
  for (std::size_t i = 0; i < tables.size(); ++i)
    most_links = std::max(most_links, resolve_physics(tables, scene, i, defaults, known).chain.links());
  std::size_t drawn = 0;
  for (std::size_t i = 0; i < tables.size(); ++i) {
    Pendulum& pendulum = scene.pendulums[i];
    const Physics& own = known[i].value();
    pendulum.pivot = own.pivot;
    pendulum.method = own.method;
    pendulum.step = own.step;
    pendulum.members = {{0, own.chain, own.start}};
    read_look(root, tables[i], i, most_links, scene);
    if (pendulum.members.size() == 1 && pendulum.visible) warn_if_balanced(tables[i], own);
    drawn += pendulum.members.size();
    if (drawn > limits::pendulums) {
      tables[i].fail("", fmt::format("takes the scene past {} pendulums", limits::pendulums),
                     "for more, use [pendulum.ensemble]");
    }
  }
  note_comparisons(scene);
}

}  // namespace pendula
