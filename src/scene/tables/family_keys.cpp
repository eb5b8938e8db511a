#include "scene/tables/family_keys.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "scene/common_keys.hpp"
#include "scene/names.hpp"

namespace pendula {
namespace {

Key<Colormap> colormap_key(Section& section) {
  return {section,
          "colormap",
          "The colours from first to last.",
          {.fallback = Colormap::spectrum, .words = colormap_names}};
}

struct SweepKeys {
  Section section{"sweep", "`[pendulum.sweep]`"};
  Key<std::string> vary{section,
                        "vary",
                        "`theta1_deg`, `theta1_rad`, `omega1_deg`, `omega1_rad`, `length1` or `mass1` (for "
                        "any link), `gravity`, `damping` or `torque`.",
                        {.required = true}};
  Key<std::vector<double>> range{section, "range", "The first and last value."};
  Key<int> count{section,
                 "count",
                 "How many pendulums there are.",
                 {.otherwise = "required with `range`", .bounds = {2, limits::pendulums}}};
  Key<std::vector<double>> values{
      section, "values", "Every value, in place of `range` and `count`.", {.rival = "range"}};
  Key<Colormap> colormap = colormap_key(section);
};

struct EnsembleKeys {
  Section section{"ensemble", "`[pendulum.ensemble]`"};
  Key<int> count{section,
                 "count",
                 "How many members there are. More than 100 are drawn as light.",
                 {.required = true, .bounds = {2, limits::members}}};
  AngleKeys spread{section, "spread", "Member i of n starts at angles + spread · i / (n - 1).", "required"};
  Key<Ensemble::Show> show{section,
                           "show",
                           "What is drawn of each member.",
                           {.fallback = Ensemble::Show::rods, .words = "rods tips both"}};
  Key<Colormap> colormap = colormap_key(section);
  Key<double> exposure{section,
                       "exposure",
                       "Multiplies the automatic exposure of the light.",
                       {.fallback = 1, .bounds = {0.001, 1000}}};
};

/// The value of a member that a sweep varies, and what its values are multiplied by.
struct Swept {
  double& value;
  Bounds bounds = any_value;
  double scale = 1;
};

Swept swept_value(const Table& table, const ForceKeys& forces, Member& member) {
  const auto& keys = keys_of<SweepKeys>();
  const std::string name = table[keys.vary];
  const auto [stem, link, unit] = split_name(table, keys.vary, name, member.chain.links());
  if (link && (unit == "_deg" || unit == "_rad") && (stem == "theta" || stem == "omega"))
    return {(stem == "theta" ? member.start.theta : member.start.omega)[*link], any_value,
            unit == "_deg" ? radians_per_degree : 1};
  if (link && unit.empty() && (stem == "length" || stem == "mass"))
    return {(stem == "length" ? member.chain.lengths : member.chain.masses)[*link], positive};
  Names others;
  for (const ForceKeys::Variable& variable : forces.variables(member.chain.forces)) {
    if (!link && stem == variable.name) return {variable.value, variable.bounds};
    others.emplace_back(variable.name);
  }
  table.fail(keys.vary, fmt::format("cannot be \"{}\"", name),
             "use theta1_deg, theta1_rad, omega1_deg, omega1_rad, length1 or mass1 (for any link), " +
                 listed(others));
}

std::vector<double> swept_values(const Table& table, Bounds bounds) {
  const auto& keys = keys_of<SweepKeys>();
  if (const auto values = table.given(keys.values, {bounds})) {
    if (values->size() < 2 || values->size() > limits::pendulums)
      table.fail(keys.values, fmt::format("must have from 2 to {} values", limits::pendulums));
    return *values;
  }
  table.require(keys.range);
  const std::vector<double> ends = table.given(keys.range, {bounds}).value();
  if (ends.size() != 2)
    table.fail(keys.range, fmt::format("has {}, but needs 2: the first and the last",
                                       counted(std::ssize(ends), "value")));
  const int count = table[keys.count];
  std::vector<double> values(count, ends[1]);
  for (int i = 0; i + 1 < count; ++i) values[i] = ends[0] + (ends[1] - ends[0]) * i / (count - 1);
  return values;
}

void finish_family(const Table& table, const KeySpec& count, Colormap colormap, const Theme& theme,
                   Pendulum& pendulum) {
  const int last = pendulum.members.back().number;
  if (pendulum.method == Method::exact && last >= Ensemble::most_drawn_singly) {
    table.fail(count,
               fmt::format("is too large for method = \"exact\", which takes at most {} members",
                           Ensemble::most_drawn_singly),
               "use \"rk4\"");
  }
  pendulum.colormap = colormap;
  for (Member& member : pendulum.members)
    member.colors.assign(member.chain.links(), line_color_at(colormap, 1.0 * member.number / last, theme));
}

}  // namespace

const Section& sweep_section() { return keys_of<SweepKeys>().section; }
const Section& ensemble_section() { return keys_of<EnsembleKeys>().section; }

void read_sweep(const Table& table, const ForceKeys& forces, const Theme& theme, Pendulum& pendulum) {
  const auto& keys = keys_of<SweepKeys>();
  Member member = pendulum.members.front();
  const Swept swept = swept_value(table, forces, member);
  pendulum.members.clear();
  for (const double value : swept_values(table, swept.bounds)) {
    swept.value = value * swept.scale;
    pendulum.members.push_back(member);
    ++member.number;
  }
  finish_family(table, keys.count, table[keys.colormap], theme, pendulum);
}

void read_ensemble(const Table& table, const Theme& theme, Pendulum& pendulum) {
  const auto& keys = keys_of<EnsembleKeys>();
  const Member base = pendulum.members.front();
  const int count = table[keys.count];
  const auto spread = keys.spread.read(table, base.chain.links());
  if (!spread) table.fail("needs the spread of its starting angles: 'spread_deg' or 'spread_rad'");
  const Ensemble& ensemble =
      pendulum.ensemble.emplace(Ensemble{count, base.start, *spread, table[keys.show], table[keys.exposure]});
  table.warn_if_idle(!pendulum.is_crowd(), {keys.exposure}, "only more than 100 members are drawn as light");
  const int kept = pendulum.is_crowd() ? 5 : count;
  pendulum.members.clear();
  for (int i = 0; i < kept; ++i) {
    const auto number = static_cast<int>(std::int64_t{i} * (count - 1) / (kept - 1));
    pendulum.members.push_back({number, base.chain, ensemble.start_of(number)});
  }
  finish_family(table, keys.count, table[keys.colormap], theme, pendulum);
}

void warn_of_idle_colormap(const Table& sweep, const Table& ensemble) {
  const std::string reason = "the pendulum's own colours are given";
  sweep.warn_if_idle(true, {keys_of<SweepKeys>().colormap}, reason);
  ensemble.warn_if_idle(true, {keys_of<EnsembleKeys>().colormap}, reason);
}

void describe_family(const Pendulum& pendulum, Facts& facts) {
  const auto& keys = keys_of<EnsembleKeys>();
  facts.add(keys.count.name(), std::to_string(pendulum.members.back().number + 1), "1");
  facts.add(keys.colormap, pendulum.colormap);
  if (!pendulum.ensemble) return;
  facts.add(keys.spread.radians, pendulum.ensemble->spread);
  facts.add(keys.show, pendulum.ensemble->show);
  facts.add(keys.exposure, pendulum.ensemble->exposure);
}

}  // namespace pendula
