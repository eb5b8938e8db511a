#include "elements/plots/plot_reading.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scene/quantities/setting.hpp"

namespace pendula {
namespace {

/// How far a plot across a sweep has filled in when it reaches a value.
double fill_share(const Plot& plot, const Scene& scene, double value) {
  const Range extent = swept_extent(plot, scene);
  return extent.high > extent.low ? extent.share_of(value) : 0;
}

/// Whether the other has the energy of a system of one coordinate, going by a few states.
bool have_same_contours(const System& system, const System& other) {
  const auto agree = [&](const State& state) {
    return system.energetics()->energy(state, 0).total() == other.energetics()->energy(state, 0).total();
  };
  return other.coordinate_count() == 1 && other.energetics() != nullptr && agree({0.7, 0}) &&
         agree({2.1, 1.3});
}

}  // namespace

void read_plot_span(const Table& table, Scene& scene, Plot& plot) {
  const auto& keys = keys_of<PlotKeys>();
  plot.sim_from = table[keys.sim_from];
  if (!plot.measures()) {
    if (plot.sim_from > 0 && plot.sim_from >= scene.timeline.sim_end())
      table.warn(keys.sim_from, "is not before the end of the motion, so the plot stays empty");
    return;
  }
  plot.sim_to = table.given(keys.sim_to).value_or(scene.timeline.sim_end());
  if (plot.sim_to <= plot.sim_from)
    table.fail(table.has(keys.sim_to) ? keys.sim_to : keys.sim_from,
               fmt::format("leaves no time to measure in, from {:g} s to {:g} s", plot.sim_from, plot.sim_to),
               "give a later 'sim_to'");
  for (const Plot::Series& one : plot.series) {
    for (const Quantity& term : one.y.terms()) {
      Pendulum& pendulum = scene.pendulums[term.owner.value_or(one.of.a).pendulum];
      pendulum.sim_to = std::max(pendulum.sim_to, plot.sim_to);
    }
    scene.pendulums[one.of.b.pendulum].sim_to =
        std::max(scene.pendulums[one.of.b.pendulum].sim_to, plot.sim_to);
  }
  plot.fill = table.given(keys.fill);
  if (plot.fill && plot.fill->high > scene.duration)
    table.warn(keys.fill,
               fmt::format("runs past the duration of {:g} s, so the plot is never whole", scene.duration));
}

void read_plot_cursors(const Table& table, Scene& scene, Plot& plot) {
  const auto& keys = keys_of<PlotKeys>();
  const bool computed = plot.traits().cursor_places != nullptr;
  for (const std::string& name : table.given(keys.cursor).value_or(Names{})) {
    const std::vector<MemberId> ids = find_members(table, keys.cursor, name, scene);
    Pendulum& pendulum = scene.pendulums[ids[0].pendulum];
    if ((!computed && !has_setting(pendulum.structure(), plot.x)) || pendulum.ensemble)
      table.fail(keys.cursor, fmt::format("names \"{}\", which has no one place on this plot", name));
    const std::size_t first = plot.cursors.size();
    for (const MemberId id : ids)
      plot.cursors.push_back(
          {id, computed ? std::vector<double>() : std::vector{value_of_setting(plot.x, scene.member(id))}});
    if (ids.size() == 1 || !plot.across_sweep()) continue;
    if (pendulum.swept.value().variable.name() != plot.x.variable.name())
      table.fail(keys.cursor, fmt::format("names \"{}\", whose sweep does not vary {}", name, plot.x.name()));
    if (pendulum.members[0].turn)
      table.fail(keys.cursor, fmt::format("names \"{}\", which is the cursor of another plot", name));
    if (!plot.fill) plot.fill = {0, 0.85 * scene.duration};
    std::vector<Plot::Cursor> order(plot.cursors.begin() + static_cast<std::ptrdiff_t>(first),
                                    plot.cursors.end());
    std::ranges::sort(order, {}, &Plot::Cursor::values);
    const auto reached = [&](std::size_t i) {
      return i == 0 ? -INFINITY
             : i == order.size()
                 ? INFINITY
                 : plot.fill->at(std::clamp(fill_share(plot, scene, order[i].values[0]), 0.0, 1.0));
    };
    for (std::size_t i = 0; i < order.size(); ++i)
      pendulum.members[order[i].of.member].turn = {reached(i), reached(i + 1)};
    table.reading().traced.insert(ids.begin(), ids.end());
  }
}

void read_plot_contours(const Table& table, const Scene& scene, Plot& plot) {
  const auto& keys = keys_of<PlotKeys>();
  plot.contours = table[keys.contours];
  plot.separatrix = table[keys.separatrix];
  if (plot.contours == 0 && !plot.separatrix) return;
  const KeySpec& key = plot.separatrix ? static_cast<const KeySpec&>(keys.separatrix) : keys.contours;
  const System& system = *scene.member(plot.of[0]).system;
  const Structure& structure = system.structure();
  if (system.coordinate_count() != 1)
    table.fail(
        key,
        fmt::format("needs a pendulum of one {}, since with more a point of the plot does not fix the energy",
                    structure.noun));
  if (system.energetics() == nullptr) table.fail(key, "needs a pendulum that has an energy");
  using Role = Variable::Role;
  const Role up = plot.y[0].variable.role;
  if (plot.x.variable.role != Role::coordinate || (up != Role::rate && up != Role::momentum) ||
      plot.x_axis.log || plot.y_axis.log)
    table.fail(key, fmt::format("needs {} across and {} or its momentum up, on axes that are not logarithmic",
                                structure.state[0].name(), structure.state[1].name()));
  if (plot.separatrix && (!system.energetics()->turning_energy() || system.in_full()))
    table.fail(key,
               "is true, but there is none with no gravity, in the small-angle model, or where nothing can "
               "turn over");
  for (const MemberId id : plot.of) {
    if (scene.pendulums[id.pendulum].is_joined())
      return table.warn(key,
                        fmt::format(R"(leaves out the spring of "{}", so its motion crosses these lines)",
                                    scene.name_of(id)));
    if (!have_same_contours(system, *scene.member(id).system))
      return table.warn(key, fmt::format(R"(is drawn for "{}", and does not hold for "{}")",
                                         scene.name_of(plot.of[0]), scene.name_of(id)));
  }
}

}  // namespace pendula
