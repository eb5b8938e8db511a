// The period or amplitude of each member of a sweep.
#include <algorithm>

#include "elements/plots/plot_reading.hpp"

namespace pendula {
namespace {

void read_sweep_plot(const Table& table, Scene& scene, Plot& plot) {
  read_plotted(table, scene, plot);
  read_plot_y(table, {"period"}, scene, plot);
  read_plot_series(table, scene, plot);
  read_plot_span(table, scene, plot);
  read_plot_cursors(table, scene, plot);
  const Table own = table.table(keys_of<PlotKeys>().measured);
  if (!own.present()) return;
  const auto& keys = keys_of<PlotMeasuredKeys>();
  own.require(keys.file);
  plot.measured = {own.given(keys.file).value(), own.given(keys.color).value_or(scene.theme.ink),
                   keys.label.read(own), own.where()};
  // Beside the points, the model is a line.
  for (Plot::Series& series : plot.series) {
    if (series.is_theory() || series.width || series.dot_size) continue;
    series.width = plot.traits().line_width;
    series.dot_size = 0;
  }
}

}  // namespace

PlotKind sweep_plot() {
  return {.across = PlotKind::Across::sweep,
          .marks = PlotKind::Marks::dots,
          .several = true,
          .of_swings = true,
          .read = read_sweep_plot,
          .dot_size = [](double count) { return std::clamp(800 / count, 4.0, 12.0); }};
}

}  // namespace pendula
