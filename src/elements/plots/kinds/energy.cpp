// Bars for one pendulum's kinetic, potential and total energy.
#include <fmt/format.h>

#include "elements/plots/plot_reading.hpp"

namespace pendula {
namespace {

void read_energy_plot(const Table& table, Scene& scene, Plot& plot) {
  const Key<Names>& of = keys_of<PlotKeys>().of;
  plot.of = {read_member(table, of, scene)};
  const Structure& structure = scene.member(plot.of[0]).system->structure();
  if (!structure.find_observable("energy"))
    table.fail(of, fmt::format("is \"{}\", which has no energy to show", scene.name_of(plot.of[0])));
  scene.has_energy_bars = true;
}

}  // namespace

PlotKind energy_plot() { return {.marks = PlotKind::Marks::bars, .read = read_energy_plot}; }

}  // namespace pendula
