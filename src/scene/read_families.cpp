// Sweeps and ensembles.
#include <fmt/format.h>

#include "base/text.hpp"
#include "scene/read.hpp"

namespace pendula {
namespace {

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
    if (stem == "gravity") return {&member.chain.forces.get<Gravity>().acceleration, 1};
    if (stem == "damping") return {&member.chain.forces.get<Drag>().damping, 1};
    if (stem == "torque") return {&member.chain.forces.get<Torque>().amplitude, 1};
  }
  sweep.fail("vary", fmt::format("cannot be \"{}\"", name),
             "use theta1_deg, theta1_rad, omega1_deg, omega1_rad, length1 or mass1 (for any link), gravity, "
             "damping or torque");
}

std::vector<Member> read_sweep(const Table& sweep, const Member& base) {
  sweep.require("vary");
  const std::string name = lower_case(sweep.text("vary").value());
  const Bounds bounds = name.starts_with("length") || name.starts_with("mass") ? positive
                        : name == "damping" || name == "gravity"               ? not_negative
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

}  // namespace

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
    family.fail("count",
                fmt::format("is too large for method = \"exact\", which takes at most {} members",
                            Ensemble::most_drawn_singly),
                "use \"rk4\"");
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

}  // namespace pendula
