// Bars for the kinetic, potential and total energy, and the heat.
#include <fmt/format.h>

#include <algorithm>
#include <vector>
#include "elements/plots/plot_reading.hpp"

namespace pendula {
namespace {

/// Energy passes between bobs that collide, so only their sum can stay level.
std::vector<MemberId> first_and_its_partners(const Scene& scene) {
  std::vector<MemberId> all(1);
  for (std::size_t p = 1; scene.pendulums[0].tip_radius && p < scene.pendulums.size(); ++p) {
    const Whole* whole = scene.pendulums[p].system().whole();
    if (whole != nullptr && whole->whole_system() == scene.pendulums[0].system().whole()->whole_system())
      all.push_back({p});
  }
  return all;
}

void read_energy_plot(const Table& table, Scene& scene, Plot& plot) {
  const Key<Names>& of = keys_of<PlotKeys>().of;
  const Names names = read_names(table, of, scene);
  if (!table.has(of)) plot.of = first_and_its_partners(scene);
  for (std::size_t i = 0; table.has(of) && i < names.size(); ++i) {
    const MemberId id =
        *table.reading().traced.insert(find_members(table, of, names[i], scene).front()).first;
    if (std::ranges::count(plot.of, id) > 0) table.fail(of, fmt::format(R"(names "{}" twice)", names[i]));
    plot.of.push_back(id);
  }
  if (plot.of.empty()) table.fail(of, "must name a pendulum");

  for (const MemberId id : plot.of) {
    const System& system = *scene.member(id).system;
    if (!system.structure().find_observable("energy"))
      table.fail(of, fmt::format("is \"{}\", which has no energy to show", scene.name_of(id)));
    const auto air = system.structure().find_parameter("quadratic_drag");
    plot.heat = plot.heat || system.events() != nullptr || (air && system.parameter(*air) != 0);
  }
  plot.heat = table.given(keys_of<PlotKeys>().heat).value_or(plot.heat);
  scene.has_energy_bars = true;
}

}  // namespace

PlotKind energy_plot() { return {.marks = PlotKind::Marks::bars, .read = read_energy_plot}; }

}  // namespace pendula
