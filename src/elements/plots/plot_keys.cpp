#include "elements/plots/plot_keys.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/text.hpp"

namespace pendula {

PlotAxis PlotAxisKeys::read(const Table& table) const {
  PlotAxis axis{label.read(table),
                table[log],
                table[ticks],
                table.given(step),
                table.given(values).value_or(std::vector<double>{}),
                table.where(table.has(log) ? static_cast<const KeySpec&>(log) : step)};
  if (axis.values.size() > 100) table.fail(values, "can have at most 100 values");
  if (axis.log && axis.step)
    table.fail(step, "cannot space the ticks of a log axis", "list them in 'values'");
  if (axis.log && (axis.ticks == PlotAxis::Ticks::pi || axis.ticks == PlotAxis::Ticks::degrees))
    table.fail(ticks, R"(must be "auto", "decimal" or "none" on a log axis)");
  table.warn_if_idle(axis.ticks == PlotAxis::Ticks::none, {step, values}, "the axis has no ticks");
  return axis;
}

void PlotAxisKeys::describe(const std::string& name, const PlotAxis& axis, Facts& facts) const {
  Described own;
  Facts inner(own);
  inner.add(label.plain.name(), Facts::words(axis.label), Facts::words(Text{}));
  inner.add(log, axis.log);
  inner.add(ticks, axis.ticks);
  inner.add(step, axis.step);
  inner.add(values.name(), Facts::words(axis.values), "[]");
  facts.add_table(name, own);
}

void PlotKeys::read_guides(const Table& table, const Scene& scene, Plot& plot) const {
  const auto& axis_keys = keys_of<PlotAxisKeys>();
  const auto read_axis = [&](const TableKey& key, const Key<Range>& range_key, PlotAxis& axis) {
    axis = axis_keys.read(table.table(key));
    auto range = table.given(range_key);
    if (&key == &y_axis && plot.traits().of_gap)
      axis.log = table.table(key).given(axis_keys.log).value_or(true);
    if (axis.log && range && range->low <= 0)
      table.fail(range_key, "must be positive, since the axis is logarithmic");
    return range;
  };
  plot.y_range = read_axis(y_axis, y_range, plot.y_axis);
  if (plot.has_bars()) {
    if (plot.y_axis.log)
      table.table(y_axis).fail(axis_keys.log, "cannot be true for bars, which start at zero");
  } else {
    plot.x_range = read_axis(x_axis, x_range, plot.x_axis);
  }
  const auto& keys = keys_of<PlotLineKeys>();
  for (const Table& own : table.tables(line)) {
    const bool upright = own.has(keys.x);
    if (!upright && !own.has(keys.y)) own.fail("needs 'x' or 'y'");
    if (upright && plot.has_bars()) own.fail(keys.x, "has no meaning among bars");
    const Key<double>& at = upright ? keys.x : keys.y;
    plot.lines.push_back({upright, own[at], keys.label.read(own),
                          own.given(keys.color).value_or(scene.theme.ink), own[keys.dash], own.where(at)});
    if ((upright ? plot.x_axis : plot.y_axis).log && own[at] <= 0)
      own.fail(at, "must be positive, since the axis is logarithmic");
  }
}

/// With ticks in degrees, all that the scene says of the axis is in degrees.
void PlotKeys::fit_ticks_to_units(const Table& table, Plot& plot) const {
  for (const bool across : {true, false}) {
    const PlotAxis::Ticks ticks = (across ? plot.x_axis : plot.y_axis).ticks;
    const Quantity& quantity = across ? plot.x : plot.y.front();
    const bool angular = !quantity.variable.degree_unit.empty();
    if ((ticks == PlotAxis::Ticks::degrees && !angular && !quantity.compound) ||
        (ticks == PlotAxis::Ticks::pi && quantity.degrees))
      table.table(across ? x_axis : y_axis)
          .fail(keys_of<PlotAxisKeys>().ticks,
                fmt::format("does not suit {}, which is in {}", quantity.name(), quantity.unit()));
    if (ticks != PlotAxis::Ticks::degrees || !angular || quantity.degrees) continue;
    if (std::optional<Range>& range = across ? plot.x_range : plot.y_range)
      range = {range->low * radians_per_degree, range->high * radians_per_degree};
    for (Plot::Line& one : plot.lines) one.value *= one.upright == across ? radians_per_degree : 1;
  }
}

Plot PlotKeys::read(const Table& table, Scene& scene) const {
  Plot plot{.kind = table[kind], .label = label.read(table)};
  read_guides(table, scene, plot);
  plot.traits().read(table, scene, plot);
  if (plot.has_bars()) return plot;
  fit_ticks_to_units(table, plot);
  plot.legend = table.given(legend).value_or(
      std::ranges::any_of(plot.series, [](const Plot::Series& one) { return !one.label.empty(); }) ||
      (plot.measured && !plot.measured->label.empty()));
  return plot;
}

void PlotKeys::describe(const Plot& plot, const Scene& /*scene*/, Facts& facts) const {
  facts.add(kind, plot.kind);
  facts.add(of, plot.of);
  facts.add(x, plot.x);
  facts.add(y, plot.y);
  if (plot.traits().describe != nullptr) plot.traits().describe(plot, facts);
  facts.add(wrap, plot.wrap);
  facts.add(x_range, plot.x_range);
  facts.add(y_range, plot.y_range);
  facts.add(sim_from, plot.sim_from);
  facts.add(label.plain, plot.label);
  facts.add(sim_to, plot.measures() ? std::optional(plot.sim_to) : std::nullopt);
  facts.add(fill, plot.fill);
  facts.add(contours, plot.contours);
  facts.add(separatrix, plot.separatrix);
  facts.add(heat.name(), Facts::words(plot.heat), "false");
  facts.add(legend.name(), Facts::words(plot.legend), "false");
  std::vector<MemberId> marked(plot.cursors.size());
  std::ranges::transform(plot.cursors, marked.begin(), &Plot::Cursor::of);
  facts.add(cursor.name(), Facts::words(marked), "[]");
  keys_of<PlotAxisKeys>().describe("x_axis", plot.x_axis, facts);
  keys_of<PlotAxisKeys>().describe("y_axis", plot.y_axis, facts);
  for (int number = 0; const Plot::Series& one : plot.series) {
    if (!one.listed) continue;
    const auto& keys = keys_of<SeriesKeys>();
    Described own;
    Facts inner(own);
    inner.add(keys.of, one.of.a);
    inner.add(keys.x, one.x);
    inner.add(keys.y, one.y);
    inner.add(keys.label.plain, one.label);
    inner.add(keys.color, one.color);
    inner.add(keys.dash, one.dash);
    inner.add(keys.width, one.width);
    inner.add(keys.dot_size, one.dot_size);
    facts.add_table(fmt::format("series.{}", ++number), own);
  }
  if (const auto& points = plot.measured) {
    const auto& keys = keys_of<PlotMeasuredKeys>();
    std::string numbers;
    for (const auto& [across, up, across_error, up_error] : points->rows)
      numbers += fmt::format("{:.9g} {:.9g} {:.9g} {:.9g}\n", across, up, across_error, up_error);
    Described own;
    Facts inner(own);
    inner.add(keys.file.name(), "with the digest " + digest(numbers).substr(0, 12));
    inner.add(keys.label.plain, points->label);
    inner.add(keys.color, points->color);
    facts.add_table("measured", own);
  }
  facts.add("lines", std::to_string(plot.lines.size()), "0");
  for (int number = 0; const Plot::Line& one : plot.lines) {
    const auto& keys = keys_of<PlotLineKeys>();
    Described own;
    Facts inner(own);
    inner.add(keys.x, one.upright ? std::optional(one.value) : std::nullopt);
    inner.add(keys.y, one.upright ? std::nullopt : std::optional(one.value));
    inner.add(keys.label.plain, one.label);
    inner.add(keys.color, one.color);
    inner.add(keys.dash, one.dash);
    facts.add_table(fmt::format("line.{}", ++number), own);
  }
}

}  // namespace pendula
