#include <fmt/core.h>

#include <array>
#include <cmath>

#include "base/text.hpp"
#include "scene/read.hpp"

namespace pendula {
namespace {

using std::numbers::pi;

constexpr std::string_view per_link = "one for each of the lengths";
constexpr Bounds points{0, 1000};

/// What `like` hands on.
struct Physics {
  Chain chain;
  State start;
  Vec2 pivot;
  Method method = Method::rk4;
};

/// `stem`_deg or `stem`_rad, in radians.
std::optional<std::vector<double>> read_angles(const Table& table, const std::string& stem,
                                               std::size_t links) {
  const std::string key = table.either(stem + "_deg", stem + "_rad");
  auto values = table.numbers(key, any_value, links, per_link);
  if (!values) return values;
  if (key.ends_with("_deg")) {
    if (table.mentions_pi(key))
      table.warn(key, fmt::format("has pi in it, but is in degrees; did you mean '{}_rad'?", stem));
    for (double& value : *values) value *= radians_per_degree;
  } else if (stem == "angles" &&
             std::ranges::any_of(*values, [](double v) { return std::abs(v) > 2 * pi + 1; })) {
    table.warn(key, "is more than a whole turn in radians; did you mean 'angles_deg'?");
  }
  return values;
}

void read_drive(const Table& table, Chain& chain) {
  chain.damping = table.number("damping", not_negative).value_or(chain.damping);
  if (const Table torque = table.table("torque"); torque.present()) {
    chain.torque = {torque.required_number("amplitude", any_value),
                    2 * pi * torque.required_number("frequency_hz", not_negative)};
  }
  if (const Table shake = table.table("shake"); shake.present()) {
    shake.require("amplitude");
    chain.shake = {read_point(shake, "amplitude").value(),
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
  chain.gravity = table.number("gravity", positive).value_or(chain.gravity);
  read_drive(table, chain);
  physics.pivot = read_point(table, "pivot").value_or(physics.pivot);
  physics.method = table.choice<Method>("method").value_or(physics.method);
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
    table.fail("like", "leads round in a circle; one of these pendulums must have its own physics");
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
  if (physics.method != Method::exact && !physics.chain.driven() && std::ranges::all_of(theta, vertical) &&
      std::ranges::all_of(omega, [](double rate) { return rate == 0; }) &&
      std::ranges::any_of(theta, [](double angle) { return std::cos(angle) < 0; })) {
    table.warn(
        table.either("angles_deg", "angles_rad"),
        "is exactly balanced upright, so it will not move until rounding topples it; tilt it a little");
  }
}

/// The value of a member that a sweep varies, and what its values are multiplied by.
std::pair<double*, double> swept_value(const Table& sweep, Member& member) {
  const std::string name = sweep.text("vary").value();
  const auto [stem, link, unit] = split_name(sweep, "vary", name, member.chain.links());
  const double scale = unit == "_deg" ? radians_per_degree : 1;
  if (link && (unit == "_deg" || unit == "_rad")) {
    if (stem == "theta") return {&member.start.theta[*link], scale};
    if (stem == "omega") return {&member.start.omega[*link], scale};
  } else if (link && unit.empty()) {
    if (stem == "length") return {&member.chain.lengths[*link], 1};
    if (stem == "mass") return {&member.chain.masses[*link], 1};
  } else if (!link) {
    if (stem == "gravity") return {&member.chain.gravity, 1};
    if (stem == "damping") return {&member.chain.damping, 1};
    if (stem == "torque") return {&member.chain.torque.amplitude, 1};
  }
  sweep.fail("vary",
             fmt::format("cannot be \"{}\"; use theta1_deg, theta1_rad, omega1_deg, omega1_rad, length1 or "
                         "mass1 (for any link), gravity, damping or torque",
                         name));
}

std::vector<Member> read_sweep(const Table& sweep, const Member& base) {
  sweep.require("vary");
  const std::string name = lower_case(sweep.text("vary").value());
  const Bounds bounds = name.starts_with("length") || name.starts_with("mass") || name == "gravity" ? positive
                        : name == "damping" ? not_negative
                                            : any_value;
  std::vector<double> values;
  if (sweep.either("range", "values") == "values") {
    values = sweep.numbers("values", bounds).value();
    if (values.size() < 2 || values.size() > limits::pendulums) {
      sweep.fail("values", fmt::format("must have from 2 to {} values", limits::pendulums));
    }
  } else {
    sweep.require("range");
    const std::vector<double> ends = sweep.numbers("range", bounds, 2, "the first and the last").value();
    const auto count = static_cast<int>(sweep.required_number("count", {2, limits::pendulums}));
    for (int i = 0; i < count; ++i)
      values.push_back(i + 1 == count ? ends[1] : ends[0] + (ends[1] - ends[0]) * i / (count - 1));
  }
  std::vector<Member> members(values.size(), base);
  for (std::size_t i = 0; i < values.size(); ++i) {
    members[i].number = static_cast<int>(i);
    const auto [value, scale] = swept_value(sweep, members[i]);
    *value = values[i] * scale;
  }
  return members;
}

Ensemble read_ensemble(const Table& table, const Member& base) {
  Ensemble ensemble;
  ensemble.count = static_cast<int>(table.required_number("count", {2, limits::members}));
  ensemble.first = base.start;
  const auto spread = read_angles(table, "spread", base.chain.links());
  if (!spread) table.fail("", "needs the spread of its starting angles: 'spread_deg' or 'spread_rad'");
  ensemble.spread = *spread;
  enum class Show { rods, tips, both };
  const Show show = table.choice<Show>("show").value_or(Show::rods);
  ensemble.show_rods = show != Show::tips;
  ensemble.show_tips = show != Show::rods;
  ensemble.exposure = table.number("exposure", {0.001, 1000}).value_or(1);
  return ensemble;
}

/// Turns the one member into those of the table's sweep or ensemble, if it has either.
void read_family(const Table& table, const Theme& theme, Pendulum& pendulum) {
  const std::string key = table.either("sweep", "ensemble");
  const Table family = table.table(key);
  if (!family.present()) return;
  const Member base = pendulum.members.front();
  if (key == "sweep") {
    pendulum.members = read_sweep(family, base);
  } else {
    const Ensemble ensemble = read_ensemble(family, base);
    if (ensemble.count > Ensemble::most_drawn_singly) pendulum.crowd = ensemble;
    const int kept = pendulum.crowd ? 5 : ensemble.count;
    pendulum.members.clear();
    for (int i = 0; i < kept; ++i) {
      const auto number = static_cast<int>(std::int64_t{i} * (ensemble.count - 1) / (kept - 1));
      pendulum.members.push_back({number, base.chain, ensemble.start_of(number)});
    }
    pendulum.tips_only = !ensemble.show_rods;
  }
  const int last = pendulum.members.back().number;
  if (pendulum.method == Method::exact && last >= Ensemble::most_drawn_singly) {
    family.fail(
        "count",
        fmt::format("is too large for method = \"exact\", which takes at most {} members; use \"rk4\"",
                    Ensemble::most_drawn_singly));
  }
  pendulum.colormap = family.choice<Colormap>("colormap").value_or(Colormap::spectrum);
  for (Member& member : pendulum.members) {
    member.colors.assign(base.chain.links(),
                         line_color_at(pendulum.colormap, 1.0 * member.number / last, theme));
  }
  // The more there are, the finer each is drawn.
  const double fineness = std::clamp(std::pow(8.0 / (last + 1), 0.25), 0.45, 1.0);
  pendulum.style.rod_color.reset();
  pendulum.style.rod_width *= fineness;
  pendulum.style.bob_radius *= fineness;
  pendulum.trail.width *= fineness;
}

void read_style(const Table& table, Style& style) {
  if (const auto hidden = table.choices("hide")) {
    const std::array parts{&style.show_pivot, &style.show_rods, &style.show_bobs, &style.show_trail};
    for (std::size_t i = 0; i < parts.size(); ++i) *parts[i] = std::ranges::count(*hidden, i) == 0;
  }
  style.pivot_radius = table.number("pivot_radius", points).value_or(style.pivot_radius);
  style.pivot_color = table.color("pivot_color").value_or(style.pivot_color);
  style.rod_width = table.number("rod_width", points).value_or(style.rod_width);
  if (const auto color = table.color("rod_color")) style.rod_color = color;
  style.bob_radius = table.number("bob_radius", points).value_or(style.bob_radius);
}

void read_trail(const Table& table, std::size_t links, std::size_t last_bob, Trail& trail) {
  if (const auto bobs = table.numbers("bobs", {1, static_cast<double>(last_bob)})) {
    trail.bobs.clear();
    for (std::size_t bob = 0; bob < links; ++bob) {
      if (std::ranges::count(*bobs, static_cast<double>(bob + 1)) > 0) trail.bobs.push_back(bob);
    }
  }
  trail.opacity = table.number("opacity", share).value_or(trail.opacity);
  trail.width = table.number("width", {positive.low, 200}).value_or(trail.width);
  trail.fade =
      table.is_word("fade", "never") ? INFINITY : table.number("fade", positive).value_or(trail.fade);
  if (const auto color = table.color("color")) trail.color = color;
}

void read_look(const Table& root, const Table& table, std::size_t index, std::size_t most_links,
               Scene& scene) {
  Pendulum& pendulum = scene.pendulums[index];
  const std::size_t links = pendulum.links();
  pendulum.label = read_text(table, "label");
  pendulum.visible = table.flag("visible").value_or(true);
  pendulum.style.pivot_color = scene.theme.ink;
  pendulum.style.rod_color = scene.theme.rod;
  if (pendulum.members[0].chain.kind == LinkKind::rod) {
    pendulum.style.rod_color.reset();
    pendulum.style.rod_width = 20;
  }
  for (std::size_t bob = 0; bob < links; ++bob) {
    pendulum.members[0].colors.push_back(scene.theme.color(scene.pendulums.size() > 1 ? index : bob));
  }
  read_family(table, scene.theme, pendulum);
  if (!pendulum.crowd) {
    const auto colors =
        table.either("color", "colors") == "colors" ? table.colors("colors", links) : std::nullopt;
    const auto color = table.color("color");
    for (Member& member : pendulum.members)
      member.colors = color ? std::vector(links, *color) : colors.value_or(member.colors);
  }
  pendulum.trail.bobs = {links - 1};
  read_style(root.table("style"), pendulum.style);
  read_style(table.table("style"), pendulum.style);
  if (pendulum.tips_only) pendulum.style.show_rods = false;
  // The scene's own [trail] may name bobs that only its longer chains have.
  read_trail(root.table("trail"), links, most_links, pendulum.trail);
  read_trail(table.table("trail"), links, links, pendulum.trail);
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
  defaults.chain.gravity = physics.number("gravity", positive).value_or(defaults.chain.gravity);
  defaults.method = physics.choice<Method>("method").value_or(Method::rk4);
  scene.step = physics.number("step", {positive.low, limits::seconds});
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
    pendulum.members = {{0, own.chain, own.start}};
    read_look(root, tables[i], i, most_links, scene);
    if (pendulum.members.size() == 1 && pendulum.visible) warn_if_balanced(tables[i], own);
    drawn += pendulum.members.size();
    if (drawn > limits::pendulums) {
      tables[i].fail("", fmt::format("takes the scene past {} pendulums; for more, use [pendulum.ensemble]",
                                     limits::pendulums));
    }
  }
  note_comparisons(scene);
}

}  // namespace pendula
