// The distance between two tips, against the simulated time.
#include <algorithm>
#include <cmath>

#include "elements/plots/plot_reading.hpp"

namespace pendula {
namespace {

void read_separation_plot(const Table& table, Scene& scene, Plot& plot) {
  const auto& keys = keys_of<PlotKeys>();
  const Pair pair = read_pair(table, keys.of, scene);
  plot.of = {pair.a, pair.b};
  plot.y = {separation_quantity()};
  plot.series = {
      {.of = pair, .y = plot.y[0], .color = color_of(scene, pair.b), .where = table.where(keys.y)}};
  const std::vector<Table> tables = table.tables(keys.series);
  if (tables.size() > 1) table.fail(keys.series, "can come only once in a separation plot");
  if (!tables.empty()) read_series_look(tables[0], plot.series);
  read_plot_span(table, scene, plot);
}

/// Three decades or more, from a whole one.
std::optional<Range> range_of_gap(Range extent, bool /*across*/, bool log) {
  if (!log) return std::nullopt;
  return Range{std::floor(extent.low), std::max(extent.high + 0.3, std::floor(extent.low) + 3)};
}

}  // namespace

PlotKind separation_plot() {
  return {
      .across = PlotKind::Across::time, .of_gap = true, .read = read_separation_plot, .range = range_of_gap};
}

}  // namespace pendula
