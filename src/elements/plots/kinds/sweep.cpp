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
