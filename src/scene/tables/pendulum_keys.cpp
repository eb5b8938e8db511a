#include "scene/tables/pendulum_keys.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "scene/common_keys.hpp"
#include "scene/element_keys.hpp"
#include "scene/names.hpp"
#include "scene/tables/family_keys.hpp"
#include "scene/tables/force_keys.hpp"
#include "scene/tables/measured_keys.hpp"

namespace pendula {
namespace {

using std::numbers::pi;

constexpr Bounds step_lengths{positive.low, limits::seconds};
constexpr std::string_view methods = "rk4 euler semi-implicit-euler exact";

struct PhysicsKeys {
  Section section{"physics", "`[physics]`"};
  Key<double> gravity{section,
                      "gravity",
                      "The acceleration of a free fall. It may be 0.",
                      {.fallback = Gravity::standard, .bounds = not_negative, .unit = "m/s²"}};
  Key<double> step{section,
                   "step",
                   "The integrator's step in simulated time. The automatic one suits every pendulum that has "
                   "none of its own.",
                   {.otherwise = "automatic", .bounds = step_lengths, .unit = "s"}};
  Key<Method> method{section,
                     "method",
                     "The integrator. `\"exact\"` ignores `step`.",
                     {.fallback = Method::rk4, .words = methods}};
  Key<double> energy_zero{
      section,
      "energy_zero",
      "Where the potential energy is zero: hanging straight down, at the pivot's level, or at a height.",
      {.otherwise = "`\"pivot\"`, but `\"hanging\"` for a plot of energy bars",
       .unit = "m",
       .words = "hanging pivot"}};
};

struct ModeKeys {
  Section section{"mode", "`[pendulum.mode]`"};
  Key<int> number{section,
                  "number",
                  "Which normal mode, from 1 for the slowest.",
                  {.required = true, .bounds = {1, limits::links}}};
  Key<double> amplitude{
      section, "amplitude_deg", "The angle of the link that swings widest.", {.required = true, .unit = "°"}};
};

struct PendulumKeys {
  Section section{"pendulum", "`[[pendulum]]`"};
  Key<std::string> name{section,
                        "name",
                        "What other tables, `--set` and the data call it.",
                        {.otherwise = "its number, from 1"}};
  Key<std::string> like{section, "like",
                        "Another pendulum, whose physics this one takes before its own keys."};
  Key<std::vector<double>> lengths{section,
                                   "lengths",
                                   "The links' lengths in metres, from the pivot down.",
                                   {.required = true, .bounds = positive, .unit = "m"}};
  Key<std::vector<double>> masses{
      section, "masses", "The links' masses.", {.otherwise = "1 each", .bounds = positive, .unit = "kg"}};
  Key<std::vector<double>> centers{section,
                                   "centers",
                                   "From each link's upper joint to its centre of mass. With these, or "
                                   "`inertias`, links are drawn as bars.",
                                   {.otherwise = "as `links` has them", .bounds = positive, .unit = "m"}};
  Key<std::vector<double>> inertias{
      section,
      "inertias",
      "Each link's moment of inertia about its centre of mass.",
      {.otherwise = "as `links` has them", .bounds = not_negative, .unit = "kg·m²"}};
  AngleKeys angles{section, "angles", "Each link's angle from straight down, counter-clockwise.", "required"};
  TableKey mode{section,
                "mode",
                keys_of<ModeKeys>().section,
                "A start in a normal mode, in place of the angles.",
                Type::table,
                {.rival = "angles_deg angles_rad"}};
  AngleKeys velocities{section, "velocities", "Each link's angular velocity.", "0 each", true};
  Key<std::string> start_from{section,
                              "start_from",
                              "A pendulum whose first angles and rates it starts with.",
                              {.rival = "angles_deg angles_rad velocities_deg velocities_rad mode"}};
  TableKey measured{section,
                    "measured",
                    measured_section(),
                    "A file that its motion is read from.",
                    Type::table,
                    {.rival = "angles_deg angles_rad velocities_deg velocities_rad mode start_from nudge_deg "
                              "nudge_rad sweep ensemble method step model"}};
  AngleKeys nudge{section, "nudge", "Added to the angles.", "0 each"};
  Key<Vec2> pivot{section, "pivot", "Where it hangs.", {.fallback = Vec2{}, .unit = "m"}};
  Key<LinkKind> links{section,
                      "links",
                      "A point mass on a massless rod, or a uniform rod.",
                      {.fallback = LinkKind::point, .words = "point rod"}};
  Key<ModelKind> model{section,
                       "model",
                       "The equations as they are, or linearised about hanging straight down.",
                       {.fallback = ModelKind::full, .words = "full small-angle"}};
  Key<Method> method{
      section, "method", "The integrator.", {.otherwise = "that of `[physics]`", .words = methods}};
  Key<double> step{section,
                   "step",
                   "Its own step in simulated time. It then moves the same whatever else is in the scene.",
                   {.otherwise = "that of `[physics]`", .bounds = step_lengths, .unit = "s"}};
  ForceKeys forces{section};
  Key<Color> color{section, "color", "One colour for all bobs."};
  Key<std::vector<Color>> colors{section,
                                 "colors",
                                 "One colour for each bob, in place of `color`.",
                                 {.otherwise = "from the palette", .rival = "color"}};
  Key<bool> visible{
      section, "visible", "With false it is only simulated, for plots and maps.", {.fallback = true}};
  TextKeys label{section, "label"};
  TimingKeys timing{section};
  TableKey style{section, "style", style_section(), "How its pivot, rods and bobs are drawn."};
  TableKey trail{section, "trail", trail_section(), "The paths that its bobs leave."};
  TableKey sweep{section, "sweep", sweep_section(), "Copies that differ in one value."};
  TableKey ensemble{
      section,     "ensemble",        ensemble_section(), "Copies whose starting angles are spread evenly.",
      Type::table, {.rival = "sweep"}};

  [[nodiscard]] LookTables look(const Table& table) const { return {table.table(style), table.table(trail)}; }
};

const PendulumKeys& keys() { return keys_of<PendulumKeys>(); }

/// What `like` hands on.
struct Physics {
  Chain chain;
  State start;
  Vec2 pivot;
  Method method{};
  std::optional<double> step;
  std::optional<ModeStart> mode;
  std::optional<Measured> measured;
};

/// One value for each link: those given, or else those handed on, if they fit or are all the usual one.
std::vector<double> per_link(const Table& table, const std::optional<std::vector<double>>& given,
                             const std::vector<double>& handed_on, std::size_t links, std::string_view name,
                             double usual) {
  if (given) return *given;
  if (std::ranges::all_of(handed_on, [&](double value) { return value == usual; }))
    return std::vector(links, usual);
  if (handed_on.size() != links)
    table.fail(
        keys().lengths,
        fmt::format("has another number of links than the pendulum that this is like, so give its {} too",
                    name));
  return handed_on;
}

/// `lent` is the start that `start_from` names.
void read_start(const Table& table, const std::optional<State>& lent, Physics& physics) {
  const std::size_t links = physics.chain.links();
  State& start = physics.start;
  physics.measured.reset();
  if (const Table measured = table.table(keys().measured); measured.present()) {
    start = physics.measured.emplace(read_measured(measured, links)).recording->state_at(0);
    physics.mode.reset();
    return;
  }
  if (lent && lent->theta.size() != links)
    table.fail(keys().start_from, fmt::format("names a pendulum of {}, and this one has {}",
                                              counted(std::ssize(lent->theta), "link"), links));
  if (lent) {
    start = *lent;
    physics.mode.reset();
  }
  auto angles = keys().angles.read(table, links);
  if (angles) physics.mode.reset();
  if (const Table mode = table.table(keys().mode); mode.present()) {
    const auto& own = keys_of<ModeKeys>();
    mode.require(own.number);
    physics.mode = {
        static_cast<std::size_t>(mode.given(own.number, {Bounds{1, static_cast<double>(links)}}).value() - 1),
        mode[own.amplitude] * radians_per_degree};
  }
  if (physics.mode && physics.mode->index >= links)
    table.fail(keys().lengths, "has fewer links than the number of the mode that it starts in");
  // One that is like a pendulum in a mode starts in its own.
  if (physics.mode) angles = physics.mode->angles(physics.chain);
  if (!angles && start.theta.empty()) table.fail("needs its starting angles: 'angles_deg' or 'angles_rad'");
  start.theta = per_link(table, angles, start.theta, links, "angles", 0);
  if (table.has(keys().angles.radians) &&
      std::ranges::any_of(start.theta, [](double angle) { return std::abs(angle) > 2 * pi + 1; }))
    table.warn(keys().angles.radians, "is more than a whole turn in radians", "did you mean 'angles_deg'?");
  start.omega = per_link(table, keys().velocities.read(table, links), start.omega, links, "velocities", 0);
  const auto nudge = keys().nudge.read(table, links);
  for (std::size_t i = 0; nudge && i < links; ++i) {
    const double nudged = start.theta[i] + (*nudge)[i];
    if ((*nudge)[i] != 0 && nudged == start.theta[i])
      table.warn(keys().nudge.in_use(table),
                 "is too small to change the angle in a double, which has about 16 digits, so it is lost");
    start.theta[i] = nudged;
  }
}

Physics read_physics(const Table& table, const std::optional<State>& lent, Physics physics) {
  Chain& chain = physics.chain;
  if (chain.lengths.empty()) table.require(keys().lengths);
  chain.lengths = table.given(keys().lengths).value_or(chain.lengths);
  const std::size_t links = chain.links();
  if (links < 1 || links > limits::links)
    table.fail(keys().lengths, fmt::format("must have from 1 to {} links, not {}", limits::links, links));
  chain.masses =
      per_link(table, table.given(keys().masses, {.links = links}), chain.masses, links, "masses", 1);

  chain.kind = table.given(keys().links).value_or(chain.kind);
  chain.model = table.given(keys().model).value_or(chain.model);
  keys().forces.read(table, chain.forces);
  const auto read_list = [&](const Key<std::vector<double>>& key, std::vector<double>& list) {
    list = table.given(key, {.links = links}).value_or(list);
    if (!list.empty() && list.size() != links)
      table.fail(
          keys().lengths,
          fmt::format("has another number of links than the pendulum that this is like, so give its {} too",
                      key.name()));
  };
  read_list(keys().centers, chain.centers);
  read_list(keys().inertias, chain.inertias);
  read_list(keys().forces.joint_damping, chain.forces.get<JointFriction>().damping);
  for (std::size_t i = 0; table.has(keys().centers) && i < links; ++i) {
    if (chain.center_share(i) > 5)
      table.warn(keys().centers, fmt::format("puts the mass of link {} far past its end", i + 1),
                 "it is in metres");
  }
  read_start(table, lent, physics);
  physics.pivot = table.given(keys().pivot).value_or(physics.pivot);
  physics.method = table.given(keys().method).value_or(physics.method);
  if (const auto step = table.given(keys().step)) physics.step = step;
  if (physics.method == Method::exact && !physics.measured && links > limits::exact_links)
    table.fail(keys().lengths,
               fmt::format(R"(can have at most {} links with method = "exact")", limits::exact_links));
  return physics;
}

/// Follows `like` back to a pendulum that stands on its own.
Physics resolve_physics(const std::vector<Table>& tables, const Scene& scene, std::size_t index,
                        const Physics& defaults, std::vector<std::optional<Physics>>& known,
                        std::size_t depth = 0) {
  if (known[index]) return *known[index];
  const Table& table = tables[index];
  if (depth > tables.size())
    table.fail(table.has(keys().start_from) ? keys().start_from : keys().like, "leads round in a circle",
               "one of these pendulums must have its own physics");
  const auto like = table.given(keys().like);
  const Physics base =
      like ? resolve_physics(tables, scene, find_members(table, keys().like, *like, scene).front().pendulum,
                             defaults, known, depth + 1)
           : defaults;
  std::optional<State> lent;
  if (const auto name = table.given(keys().start_from))
    lent =
        resolve_physics(tables, scene, find_members(table, keys().start_from, *name, scene).front().pendulum,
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
    table.warn(keys().angles.in_use(table),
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
      if (norm(tip(pair.a) - tip(pair.b)) < visible_gap(scene, pair)) note_pair(scene, pair);
    }
  }
}

[[noreturn]] void refuse_count(const Table& table) {
  table.fail(fmt::format("takes the scene past {} pendulums", limits::pendulums),
             "for more, use [pendulum.ensemble], or visible = false with a sweep or bifurcation plot");
}

/// A pendulum that is carried on keeps its colours, and one that joins it takes a colour that is free.
std::vector<Color> usual_colors(const Scene& scene, std::size_t index, const Scene* before) {
  const std::size_t links = scene.pendulums[index].links();
  std::vector<Color> colors;
  for (std::size_t bob = 0; bob < links; ++bob)
    colors.push_back(scene.theme.color(scene.pendulums.size() > 1 ? index : bob));
  if (before == nullptr || before->theme.palette != scene.theme.palette) return colors;
  if (index < before->pendulums.size())
    return before->pendulums[index].links() == links ? before->member({index}).colors : colors;
  const auto is_free = [&](const Color& color) {
    const auto has_it = [&](const Pendulum& other) {
      return std::ranges::count(other.members[0].colors, color) > 0;
    };
    return std::ranges::none_of(scene.pendulums, has_it);
  };
  const auto free = std::ranges::find_if(scene.theme.palette, is_free);
  return free != scene.theme.palette.end() ? std::vector(links, *free) : colors;
}

void read_members(const Table& table, std::size_t index, const Scene* before,
                  const std::optional<ModeStart>& mode, Scene& scene) {
  Pendulum& pendulum = scene.pendulums[index];
  const std::size_t links = pendulum.links();
  pendulum.members[0].colors = usual_colors(scene, index, before);
  const Table sweep = table.table(keys().sweep);
  const Table ensemble = table.table(keys().ensemble);
  if (sweep.present()) read_sweep(sweep, scene, mode, pendulum);
  if (ensemble.present()) read_ensemble(ensemble, scene.theme, pendulum);
  if (pendulum.is_crowd()) return;
  auto colors = table.given(keys().colors, {.links = links});
  if (const auto color = table.given(keys().color)) colors = std::vector(links, *color);
  if (!colors) return;
  for (Member& member : pendulum.members) member.colors = *colors;
  warn_of_idle_colormap(sweep, ensemble);
}

}  // namespace

const Section& physics_section() { return keys_of<PhysicsKeys>().section; }
const Section& pendulum_section() { return keys().section; }

void read_pendulums(const PendulumTables& tables, Scene& scene) {
  const auto& physics = keys_of<PhysicsKeys>();
  const Physics defaults{.chain = {{}, {}, tables.physics[physics.gravity], keys().links.fallback()},
                         .pivot = keys().pivot.fallback(),
                         .method = tables.physics[physics.method]};
  scene.step = tables.physics.given(physics.step);
  scene.step_where = tables.physics.where(physics.step);
  scene.energy_zero = tables.physics.given(physics.energy_zero);

  for (const Table& table : tables.pendulums) {
    const std::string name = table.given(keys().name).value_or(std::to_string(scene.pendulums.size() + 1));
    if (name.empty() || std::ranges::count(scene.pendulums, name, &Pendulum::name) > 0)
      table.fail(keys().name, fmt::format("is \"{}\", but each pendulum needs a name of its own", name));
    scene.pendulums.push_back({.name = name,
                               .label = keys().label.read(table),
                               .where = table.where(),
                               .visible = table[keys().visible],
                               .members = {Member{}}});
  }
  std::vector<std::optional<Physics>> known(scene.pendulums.size());
  std::size_t most_links = 0;
  for (std::size_t i = 0; i < known.size(); ++i)
    most_links =
        std::max(most_links, resolve_physics(tables.pendulums, scene, i, defaults, known).chain.links());
  std::size_t drawn = 0;
  std::size_t unseen = 0;
  for (std::size_t i = 0; i < known.size(); ++i) {
    const Table& table = tables.pendulums[i];
    Pendulum& pendulum = scene.pendulums[i];
    const Physics& own = known[i].value();
    pendulum.pivot = own.pivot;
    pendulum.measured = own.measured;
    pendulum.method = own.measured ? Method::rk4 : own.method;
    pendulum.step = own.measured ? std::nullopt : own.step;
    pendulum.members = {{0, own.chain, own.start}};
    read_members(table, i, tables.before, own.mode, scene);
    read_look(tables.look, keys().look(table), scene.theme, most_links, pendulum);
    if (pendulum.members.size() == 1 && pendulum.visible && !pendulum.measured) warn_if_balanced(table, own);
    (pendulum.visible ? drawn : unseen) += pendulum.members.size();
    if (drawn > limits::pendulums) refuse_count(table);
    if (unseen > 5 * std::size_t{limits::swept})
      table.fail(fmt::format("takes the scene past {} members of sweeps", 5 * limits::swept));
  }
  note_comparisons(scene);
  for (std::size_t i = 0; i < known.size(); ++i)
    scene.pendulums[i].timing = keys().timing.read(tables.pendulums[i], scene);
}

bool takes_palette(const PendulumTables& tables) {
  return std::ranges::any_of(tables.pendulums, [](const Table& table) {
    return !table.has(keys().color) && !table.has(keys().colors) && !table.has(keys().sweep) &&
           !table.has(keys().ensemble);
  });
}

void review_pendulums(const PendulumTables& tables, const Scene& scene) {
  std::vector<LookTables> looks;
  std::ptrdiff_t traced = 0;
  for (std::size_t i = 0; i < scene.pendulums.size(); ++i) {
    const Table& table = tables.pendulums[i];
    traced += std::ranges::count(scene.pendulums[i].members, true, &Member::traced);
    if (traced > limits::pendulums) refuse_count(table);
    if (const auto& measured = scene.pendulums[i].measured;
        measured && std::max(scene.timeline.sim_end(), scene.pendulums[i].sim_to) >
                        measured->recording->end() + 1.001 * measured->recording->interval())
      table.reading().warnings.push_back(
          warning(table.where(keys().measured),
                  fmt::format("the data of pendulum \"{}\" end at {:.4g} s, so it stops there, before the "
                              "motion does at {:.4g} s",
                              scene.pendulums[i].name, measured->recording->end(),
                              std::max(scene.timeline.sim_end(), scene.pendulums[i].sim_to)),
                  "shorten 'duration', or slow the playback"));
    looks.push_back(keys().look(table));
    table.warn_if_idle(!scene.arrangement.legend, {keys().label.in_use(table)}, "'layout.legend' is false");
    const bool stepped = std::ranges::any_of(scene.pendulums, [&](const Pendulum& heir) {
      return heir.method != Method::exact && heir.step == scene.pendulums[i].step;
    });
    table.warn_if_idle(!stepped, {keys().step}, "the exact method has no step");
  }
  review_looks(tables.look, looks, scene);
  const auto exact = [](const Pendulum& pendulum) {
    return pendulum.method == Method::exact && !pendulum.step;
  };
  tables.physics.warn_if_idle(std::ranges::all_of(scene.pendulums, exact), {keys_of<PhysicsKeys>().step},
                              "the exact method has no step");
  for (const KeySpec& key : physics_section().keys) {
    const KeySpec* own = keys().section.find(key.name);
    const auto overrides = [&](const Table& table) {
      return own != nullptr && (table.has(*own) || table.has(keys().like));
    };
    tables.physics.warn_if_idle(std::ranges::all_of(tables.pendulums, overrides), {key},
                                "every pendulum has its own");
  }
}

void describe_physics(const Scene& scene, Facts& facts) {
  facts.add(keys_of<PhysicsKeys>().energy_zero, scene.energy_zero);
}

void describe_pendulum(const Pendulum& pendulum, double step, const Timing& timing, Facts& facts) {
  const Member& first = pendulum.members[0];
  const auto in_degrees = [](std::vector<double> values) {
    for (double& value : values) value /= radians_per_degree;
    return values;
  };
  facts.add(keys().lengths, first.chain.lengths);
  facts.add(keys().masses, first.chain.masses);
  for (const auto& [key, list] :
       {std::pair(&keys().centers, &first.chain.centers), std::pair(&keys().inertias, &first.chain.inertias)})
    facts.add(*key, list->empty() ? std::nullopt : std::optional(*list));
  facts.add("measured",
            pendulum.measured ? "data with the digest " + pendulum.measured->key.substr(0, 12) : "none",
            "none");
  facts.add(keys().angles.degrees, in_degrees(first.start.theta));
  facts.add(keys().velocities.degrees, in_degrees(first.start.omega));
  facts.add(keys().pivot, pendulum.pivot);
  facts.add(keys().links, first.chain.kind);
  facts.add(keys().model, first.chain.model);
  facts.add(keys().method, pendulum.method);
  facts.add(keys().step,
            pendulum.method == Method::exact || pendulum.measured ? std::nullopt : std::optional(step));
  facts.add(keys().visible, pendulum.visible);

  facts.add(keys().colors, first.colors);
  keys().forces.describe(first.chain.forces, facts);
  keys().timing.describe(timing, facts);
  describe_family(pendulum, facts);
  describe_look(pendulum, facts);
}

}  // namespace pendula
