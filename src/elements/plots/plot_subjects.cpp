#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <span>

#include "base/text.hpp"
#include "elements/plots/plot_reading.hpp"

namespace pendula {
namespace {

using Of = Quantity::Of;

/// Across a sweep, only each pendulum's first.
std::vector<MemberId> plotted_members(const Table& table, const Key<Names>& key, Scene& scene,
                                      const Plot& plot) {
  std::vector<MemberId> ids;
  for (const std::string& name : read_names(table, key, scene)) {
    const std::vector<MemberId> found = find_members(table, key, name, scene);
    if (!plot.across_sweep()) {
      ids.insert(ids.end(), found.begin(), found.end());
      continue;
    }
    const Pendulum& pendulum = scene.pendulums[found[0].pendulum];
    const bool whole = pendulum.swept && found.size() > 1;
    if (!whole && table.has(key))
      table.fail(key, fmt::format("names \"{}\", which is not a sweep", name), "give it a [pendulum.sweep]");
    if (whole) ids.push_back(found[0]);
  }
  if (ids.empty() && plot.across_sweep())
    table.fail("needs a pendulum that has a [pendulum.sweep], and the scene has none");
  if (ids.empty()) table.fail(key, "must name at least one pendulum");
  return ids;
}

/// What one table asks to be plotted: each of these against x, for each of these pendulums.
struct SeriesGroup {
  std::vector<MemberId> of;
  Quantity x;
  std::vector<Quantity> y;
  Location where;
};

Quantity plotted_quantity(const Table& table, const KeySpec& key, const std::string& name, std::size_t item,
                          const SeriesGroup& group, const Scene& scene, const Plot& plot) {
  Quantity quantity = to_quantity(table, key, name, {group.of}, scene, item,
                                  plot.traits().of_swings ? std::optional(plot.x) : std::nullopt);
  if (!quantity.variable.is_made_up && (lower_case(name) == "time" || lower_case(name) == "separation"))
    table.fail(key, fmt::format("cannot be \"{}\"", name), fmt::format("use kind = \"{}\"", name));
  if (quantity.needs(Of::pair) && (group.of.size() != 2 || plot.across_sweep()))
    table.fail(key, "has a separation in it, so the plot must be of two pendulums");
  if (plot.across_sweep() &&
      std::ranges::any_of(quantity.terms(), [](const Quantity& term) { return term.owner.has_value(); }))
    table.fail(key, "cannot name another pendulum across a sweep");
  return quantity;
}

std::vector<Quantity> plotted_quantities(const Table& table, const Key<Names>& key, const Names& names,
                                         const SeriesGroup& group, const Scene& scene, const Plot& plot) {
  if (names.empty() || (names.size() > 1 && !plot.traits().several))
    table.fail(key, "must name one quantity");
  std::vector<Quantity> all;
  for (const std::string& name : names)
    all.push_back(plotted_quantity(table, key, name, all.size(), group, scene, plot));
  return all;
}

/// An expression has no known unit, so it can go with any.
void check_units(const Table& table, const KeySpec& key, const std::vector<Quantity>& all) {
  const auto first = std::ranges::find_if(all, &Quantity::has_known_unit);
  for (const Quantity& quantity : all) {
    if (quantity.has_known_unit() &&
        (quantity.variable.unit != first->variable.unit || quantity.degrees != first->degrees))
      table.fail(key, fmt::format(R"(has "{}" and "{}", whose units differ)", first->name(), quantity.name()),
                 "give each its own plot");
  }
}

/// Several quantities of a pendulum take their bobs' colours, if those tell them apart.
Color usual_color(const Plot& plot, const Plot::Series& series, const Scene& scene) {
  const MemberId id = series.of.a;
  const std::size_t pendulum = id.pendulum;
  std::vector<Color> taken;
  for (const Plot::Series& other : plot.series) {
    if (other.of.a == id && !other.is_theory()) taken.push_back(other.color);
  }
  if (series.is_theory() &&
      std::ranges::none_of(series.y.terms(), [](const Quantity& term) { return term.owner.has_value(); }))
    return scene.theme.ink;
  if (plot.across_sweep()) {
    const std::vector<Member>& members = scene.pendulums[pendulum].members;
    return taken.empty() && members.front().colors == members.back().colors
               ? color_of(scene, id)
               : scene.theme.color(plot.series.size());
  }
  if (series.is_theory()) return scene.theme.color(plot.series.size());
  if (plot.of.size() > 1) return color_of(scene, id).faded(1.0 / static_cast<double>(taken.size() + 1));
  if (taken.empty() && !plot.traits().several) return color_of(scene, id);
  const Color own = series.y.variable.bob ? scene.member(id).colors[*series.y.variable.bob]
                    : series.y.variable.is_made_up && taken.empty() ? color_of(scene, id)
                                                                    : scene.theme.color(taken.size());
  return std::ranges::count(taken, own) == 0 ? own : scene.theme.color(taken.size() + 1);
}

void add_group(const SeriesGroup& group, Reading& reading, Scene& scene, Plot& plot) {
  for (const MemberId id : group.of) {
    for (const Quantity& y : group.y) {
      Plot::Series series{.of = {id, id}, .x = group.x, .y = y, .where = group.where};
      const bool once = series.is_theory() || y.needs(Of::pair) || group.x.needs(Of::pair);
      if (once && id != group.of.front()) continue;
      if (once) series.of.b = group.of.back();
      series.color = usual_color(plot, series, scene);
      if (series.is_theory() &&
          std::ranges::none_of(y.terms(), [](const Quantity& term) { return term.owner.has_value(); }))
        series.dash = Dash::dashed;
      series.listed = id == group.of.front() || id.member == 0;
      reading.traced.insert({series.of.a, series.of.b});
      plot.series.push_back(series);
    }
  }
}

void check_sweeps(const Table& table, const KeySpec& key, const std::vector<MemberId>& ids, Scene& scene,
                  const Plot& plot) {
  for (const MemberId id : ids) {
    Pendulum& pendulum = scene.pendulums[id.pendulum];
    if (pendulum.swept.value().name() != plot.x.name())
      table.fail(key, fmt::format("has sweeps of {} and of {}, which cannot share an axis", plot.x.name(),
                                  pendulum.swept.value().name()));
    pendulum.surveyed = true;
  }
}

}  // namespace

void read_series_look(const Table& table, std::span<Plot::Series> added) {
  const auto& keys = keys_of<SeriesKeys>();
  const Text label = keys.label.read(table);
  for (Plot::Series& series : added) {
    series.label = label;
    if (!label.empty()) series.listed = &series == added.data();
    series.color = table.given(keys.color).value_or(series.color);
    series.dash = table.given(keys.dash).value_or(series.dash);
    series.width = table.given(keys.width);
    series.dot_size = table.given(keys.dot_size);
  }
}

void read_plotted(const Table& table, Scene& scene, Plot& plot) {
  const auto& keys = keys_of<PlotKeys>();
  plot.of = plotted_members(table, keys.of, scene, plot);
  if (!plot.across_sweep()) return;
  // A sweep that is there as the cursor is not plotted as well, if another is.
  const Names marked = table.has(keys.of) ? Names{} : table.given(keys.cursor).value_or(Names{});
  const auto is_cursor = [&](MemberId id) {
    return std::ranges::count(marked, scene.pendulums[id.pendulum].name) > 0;
  };
  if (!std::ranges::all_of(plot.of, is_cursor)) std::erase_if(plot.of, is_cursor);
  plot.x = scene.pendulums[plot.of[0].pendulum].swept.value();
}

void read_plot_y(const Table& table, const Names& usual, const Scene& scene, Plot& plot) {
  const Key<Names>& y = keys_of<PlotKeys>().y;
  plot.y = plotted_quantities(table, y, table.given(y).value_or(usual), {plot.of}, scene, plot);
  check_units(table, y, plot.y);
}

Names usual_coordinates(const Plot& plot, const Scene& scene) {
  const Structure& structure = simplest_structure(plot.of, scene);
  const std::size_t count = structure.state.size() / 2;
  Names names;
  for (std::size_t i = plot.of.size() == 1 ? 0 : count - 1; i < count; ++i)
    if (names.empty() || structure.state[i].unit == structure.state[0].unit)
      names.push_back(structure.state[i].name());
  return names;
}

void read_plot_plane(const Table& table, std::size_t coordinate, const Scene& scene, Plot& plot) {
  const Structure& structure = simplest_structure(plot.of, scene);
  const Key<std::string>& x = keys_of<PlotKeys>().x;
  plot.x = plotted_quantity(table, x, table.given(x).value_or(structure.state[coordinate].name()), 0,
                            {plot.of}, scene, plot);
  read_plot_y(table, {structure.rate_of(coordinate).name()}, scene, plot);
}

void read_plot_series(const Table& table, Scene& scene, Plot& plot) {
  const auto& of_plot = keys_of<PlotKeys>();
  const auto& keys = keys_of<SeriesKeys>();
  const std::vector<Table> tables = table.tables(of_plot.series);
  const SeriesGroup usual{plot.of, plot.x, plot.y, table.where(of_plot.y)};
  std::vector<SeriesGroup> groups(std::max<std::size_t>(tables.size(), 1), usual);
  for (std::size_t i = 0; i < tables.size(); ++i) {
    const Table& own = tables[i];
    SeriesGroup& group = groups[i];
    if (own.has(keys.of)) group.of = plotted_members(own, keys.of, scene, plot);
    if (own.has(keys.y)) group.where = own.where(keys.y);
    if (plot.traits().across == PlotKind::Across::quantity)
      group.x = plotted_quantity(own, keys.x,
                                 own.given(keys.x).value_or(table.given(of_plot.x).value_or(plot.x.name())),
                                 0, group, scene, plot);
    Names names(plot.y.size());
    std::ranges::transform(plot.y, names.begin(), [](const Quantity& one) {
      return one.compound ? one.compound->text : one.name();
    });
    group.y = plotted_quantities(own, keys.y, own.given(keys.y).value_or(names), group, scene, plot);
  }
  if (!tables.empty()) {
    plot.of.clear();
    plot.y.clear();
    if (!plot.across_sweep() && !table.has(of_plot.x)) plot.x = groups[0].x;
    for (const SeriesGroup& group : groups) {
      std::ranges::copy_if(group.of, std::back_inserter(plot.of),
                           [&](MemberId id) { return std::ranges::count(plot.of, id) == 0; });
      std::ranges::copy_if(group.y, std::back_inserter(plot.y), [&](const Quantity& one) {
        return std::ranges::count(plot.y, one.name(), &Quantity::name) == 0;
      });
    }
    check_units(table, of_plot.series, plot.y);
  }
  if (plot.across_sweep()) check_sweeps(table, of_plot.of, plot.of, scene, plot);
  for (std::size_t i = 0; i < groups.size(); ++i) {
    const std::size_t first = plot.series.size();
    add_group(groups[i], table.reading(), scene, plot);
    if (!tables.empty()) read_series_look(tables[i], std::span(plot.series).subspan(first));
  }
  // The axis is that of a plain quantity, if there is one.
  std::stable_partition(plot.y.begin(), plot.y.end(), [](const Quantity& one) { return !one.compound; });
}

void read_plot_wrap(const Table& table, Plot& plot) {
  const Key<bool>& wrap = keys_of<PlotKeys>().wrap;
  plot.wrap = table.given(wrap).value_or(!plot.against_time());
  table.warn_if_idle((!plot.x.is_angle() || plot.across_sweep()) && !plot.y.front().is_angle(), {wrap},
                     "the plot shows no angle");
}

}  // namespace pendula
