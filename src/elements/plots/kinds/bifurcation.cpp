// For each member of a sweep, a dot once each period of its drive.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "elements/plots/plot_reading.hpp"

namespace pendula {
namespace {

void check_drives(const Table& table, const Scene& scene, const Plot& plot) {
  double dots = 0;
  for (const Plot::Series& series : plot.series) {
    const Pendulum& pendulum = scene.pendulums[series.of.a.pendulum];
    for (const Member& member : pendulum.members) {
      const double rate = member.system->drive().repeats;
      if (rate == 0)
        table.fail(fmt::format("of kind \"bifurcation\" takes a dot once each period of the drive, but "
                               "\"{}\" has no periodic drive",
                               pendulum.name),
                   "give it a 'torque' or 'shake' with a 'frequency_hz'");
      dots += (plot.sim_to - plot.sim_from) * rate / (2 * std::numbers::pi);
    }
  }
  if (dots > limits::dots)
    table.fail(fmt::format("would have {:.3g} dots, and the limit is {:.0f}", dots, limits::dots),
               "give a later 'sim_from'");
}

void read_bifurcation_plot(const Table& table, Scene& scene, Plot& plot) {
  read_plotted(table, scene, plot);
  read_plot_y(table, {simplest_structure(plot.of, scene).rate_of(0).name()}, scene, plot);
  read_plot_series(table, scene, plot);
  read_plot_wrap(table, plot);
  read_plot_span(table, scene, plot);
  check_drives(table, scene, plot);
  read_plot_cursors(table, scene, plot);
}

std::optional<Range> range_of_strobes(Range extent, bool across, bool /*log*/) {
  return across && extent.high > extent.low ? std::optional(extent) : std::nullopt;
}

}  // namespace

PlotKind bifurcation_plot() {
  return {.across = PlotKind::Across::sweep,
          .marks = PlotKind::Marks::dots,
          .read = read_bifurcation_plot,
          .dot_size = [](double count) { return std::clamp(400 / std::sqrt(count + 1), 2.0, 8.0); },
          .merges_dots = true,
          .range = range_of_strobes};
}

}  // namespace pendula
