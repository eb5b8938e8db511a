// One quantity against another.
#include "elements/plots/plot_reading.hpp"

namespace pendula {
namespace {

void read_phase_plot(const Table& table, Scene& scene, Plot& plot) {
  read_plotted(table, scene, plot);
  read_plot_plane(table, 0, scene, plot);
  read_plot_series(table, scene, plot);
  read_plot_wrap(table, plot);
  read_plot_span(table, scene, plot);
  read_plot_contours(table, scene, plot);
}

}  // namespace

PlotKind phase_plot() {
  return {.across = PlotKind::Across::quantity, .read = read_phase_plot, .line_width = 2.4};
}

}  // namespace pendula
