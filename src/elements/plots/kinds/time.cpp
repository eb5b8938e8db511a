// Quantities against the simulated time.
#include "elements/plots/plot_reading.hpp"

namespace pendula {
namespace {

void read_time_plot(const Table& table, Scene& scene, Plot& plot) {
  read_plotted(table, scene, plot);
  read_plot_y(table, usual_coordinates(plot, scene), scene, plot);
  read_plot_series(table, scene, plot);
  read_plot_wrap(table, plot);
  read_plot_span(table, scene, plot);
}

}  // namespace

PlotKind time_plot() { return {.across = PlotKind::Across::time, .several = true, .read = read_time_plot}; }

}  // namespace pendula
