#include "reading/pendulum/pendulum_keys.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "keys/common_keys.hpp"
#include "keys/element_keys.hpp"
#include "keys/names.hpp"
#include "physics/recorded/recording.hpp"
#include "reading/pendulum/family_keys.hpp"
#include "reading/pendulum/pendulum_table.hpp"

namespace pendula {

const Section& physics_section() { return keys_of<PhysicsKeys>().section; }
const Section& pendulum_section() { return pendulum_keys().section; }

void read_pendulum_names(const PendulumTables& tables, Scene& scene) {
  const auto& physics = keys_of<PhysicsKeys>();
  scene.step = tables.physics.given(physics.step);
  scene.step_where = tables.physics.where(physics.step);
  scene.energy_zero = tables.physics.given(physics.energy_zero);

  for (const Table& table : tables.pendulums) {
    const std::string name =
        table.given(pendulum_keys().name).value_or(std::to_string(scene.pendulums.size() + 1));
    if (name.empty() || std::ranges::count(scene.pendulums, name, &Pendulum::name) > 0)
      table.fail(pendulum_keys().name,
                 fmt::format("is \"{}\", but each pendulum needs a name of its own", name));
    scene.pendulums.push_back({.name = name,
                               .label = pendulum_keys().label.read(table),
                               .where = table.where(),
                               .visible = table[pendulum_keys().visible],
                               .members = {Member{}}});
  }
}

void read_own_colors(const Table& table, Pendulum& pendulum) {
  if (pendulum.is_crowd()) return;
  const std::size_t bobs = pendulum.bob_count();
  auto colors = table.given(pendulum_keys().colors, {.items = bobs, .meaning = "one for each bob"});
  if (const auto color = table.given(pendulum_keys().color)) colors = std::vector(bobs, *color);
  if (!colors) return;
  for (Member& member : pendulum.members) member.colors = *colors;
  warn_of_idle_colormap(table.table(pendulum_keys().sweep), table.table(pendulum_keys().ensemble));
}

void read_timings_and_trail_colors(const PendulumTables& tables, Scene& scene) {
  for (std::size_t i = 0; i < scene.pendulums.size(); ++i) {
    scene.pendulums[i].timing = pendulum_keys().timing.read(tables.pendulums[i], scene);
    scene.pendulums[i].opacity = tables.pendulums[i][pendulum_keys().opacity];
    read_trail_colors(tables.look.trail, pendulum_keys().look(tables.pendulums[i]).trail, i, scene);
  }
}

bool takes_palette(const PendulumTables& tables) {
  return std::ranges::any_of(tables.pendulums, [](const Table& table) {
    return !table.has(pendulum_keys().color) && !table.has(pendulum_keys().colors) &&
           !table.has(pendulum_keys().sweep) && !table.has(pendulum_keys().ensemble);
  });
}

void review_pendulums(const PendulumTables& tables, const Scene& scene) {
  std::vector<LookTables> looks;

  for (std::size_t i = 0; i < scene.pendulums.size(); ++i) {
    const Table& table = tables.pendulums[i];
    const Recording* recording = scene.pendulums[i].system().recording();
    const double needed = std::max(scene.timeline.sim_end(), scene.pendulums[i].sim_to);
    if (recording != nullptr && needed > recording->end() + 1.001 * recording->interval())
      table.reading().warnings.push_back(
          warning(table.where(pendulum_keys().measured),
                  fmt::format("the data of pendulum \"{}\" end at {:.4g} s, so it stops there, before the "
                              "motion does at {:.4g} s",
                              scene.pendulums[i].name, recording->end(), needed),
                  "shorten 'duration', or slow the playback"));
    looks.push_back(pendulum_keys().look(table));
    table.warn_if_idle(!scene.arrangement.legend, {pendulum_keys().label.in_use(table)},
                       "'layout.legend' is false");
    const bool stepped = std::ranges::any_of(scene.pendulums, [&](const Pendulum& heir) {
      return heir.method != Method::exact && heir.step == scene.pendulums[i].step;
    });
    table.warn_if_idle(!stepped, {pendulum_keys().step}, "the exact method has no step");
  }
  review_looks(tables.look, looks, scene);
  const auto exact = [](const Pendulum& pendulum) {
    return pendulum.method == Method::exact && !pendulum.step;
  };
  tables.physics.warn_if_idle(std::ranges::all_of(scene.pendulums, exact), {keys_of<PhysicsKeys>().step},
                              "the exact method has no step");
  const auto takes_tolerance = [](const Pendulum& pendulum) { return pendulum.method == Method::taylor; };
  tables.physics.warn_if_idle(std::ranges::none_of(scene.pendulums, takes_tolerance),
                              {keys_of<PhysicsKeys>().tolerance}, R"(no pendulum has method = "taylor")");
  for (const KeySpec& key : physics_section().keys) {
    const KeySpec* own = pendulum_keys().section.find(key.name);
    const auto overrides = [&](const Table& table) {
      return own != nullptr && (table.has(*own) || table.has(pendulum_keys().like));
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
  const Recording* recording = first.system->recording();
  kind_keys(pendulum).describe(pendulum, facts);
  facts.add("measured",
            recording != nullptr ? "data with the digest " + recording->digest().substr(0, 12) : "none",
            "none");
  facts.add(pendulum_keys().pivot, pendulum.pivot);
  if (const auto gravity = pendulum.structure().find_parameter(pendulum_keys().gravity.name()))
    facts.add(pendulum_keys().gravity, first.system->parameter(*gravity));
  facts.add(pendulum_keys().method, pendulum.method);
  facts.add(pendulum_keys().step,
            pendulum.method == Method::exact || recording != nullptr ? std::nullopt : std::optional(step));
  facts.add(keys_of<PhysicsKeys>().tolerance.name(),
            pendulum.tolerance > 0 ? fmt::format("{}", pendulum.tolerance) : "none", "none");
  facts.add(pendulum_keys().visible, pendulum.visible);

  facts.add(pendulum_keys().colors, first.colors);

  pendulum_keys().timing.describe(timing, facts);
  facts.add(pendulum_keys().opacity, pendulum.opacity);
  describe_family(pendulum, facts);
  describe_look(pendulum, facts);
}

}  // namespace pendula
