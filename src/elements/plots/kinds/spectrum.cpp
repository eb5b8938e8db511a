// The amplitudes of quantities against frequency.
#include "elements/plots/kinds/spectrum.hpp"

#include <algorithm>
#include <numbers>

#include "elements/plots/plot_reading.hpp"

namespace pendula {
namespace {

/// Its drive's, or else its normal modes', with those of all that springs join it to.
std::vector<double> own_frequencies(const System& system) {
  if (system.drive().acts) return {system.drive().repeats / (2 * std::numbers::pi)};
  std::vector<double> all;
  for (const NormalMode& mode : system.normal_modes()) all.push_back(mode.frequency / (2 * std::numbers::pi));
  return all;
}

void read_spectrum_plot(const Table& table, Scene& scene, Plot& plot) {
  read_plotted(table, scene, plot);
  plot.x = {{"frequency_hz", {}, "𝑓", "Hz", "", "𝑓"}, Quantity::Of::setting};
  read_plot_y(table, usual_coordinates(plot, scene), scene, plot);
  read_plot_series(table, scene, plot);
  read_plot_span(table, scene, plot);
  read_plot_cursors(table, scene, plot);
  plot.options = SpectrumOptions{table[keys_of<PlotKeys>().window]};
}

void describe_spectrum_plot(const Plot& plot, Facts& facts) {
  facts.add(keys_of<PlotKeys>().window, std::any_cast<const SpectrumOptions&>(plot.options).window);
}

std::optional<Range> range_of_spectrum(Range extent, bool across, bool log) {
  if (extent.high <= extent.low) return std::nullopt;
  return across ? extent
         : log  ? Range{std::max(extent.low, extent.high - 6), extent.high + 0.3}
                : Range{0, 1.08 * extent.high};
}

}  // namespace

PlotKind spectrum_plot() {
  return {.across = PlotKind::Across::frequency,
          .several = true,
          .read = read_spectrum_plot,
          .describe = describe_spectrum_plot,
          .cursor_places = own_frequencies,
          .y_word = "amplitude",
          .allows_zero = true,
          .range = range_of_spectrum};
}

}  // namespace pendula
