#include "analysis/plots/series.hpp"
#include "picture/plots/plot_guides.hpp"
#include "picture/plots/plot_parts.hpp"
#include "picture/plots/plot_traces.hpp"
#include "picture/quantities.hpp"

namespace pendula {

Painter energy_bars_painter(PictureBuilder& builder, const Instance<Plot>& instance, const Box& box) {
  const Plot& plot = instance.value;
  const auto energy_at = [&plot, &scene = builder.scene, &motion = builder.motion](double time) {
    return energy_in_bars(plot, scene, motion, time);
  };
  const auto heat_at = [&plot, &motion = builder.motion](double time) {
    return heat_in_bars(plot, motion, time);
  };
  const auto total = [&](double time) { return energy_at(time).total() + heat_at(time); };
  double most = extent_of(total, 0, builder.motion.end()).high;
  if (const double shown = shown_extent(total, frame_times_of(builder.scene)).high; shown > 1.06 * most)
    most = shown;
  Range range{0, most > 0 ? 1.06 * most : 1};
  Range held{INFINITY, -INFINITY};
  Range unused;
  include_guides(plot, builder.scene, unused, held);
  if (builder.scene.energy_zero) {
    for (const auto part : {&Energy::kinetic, &Energy::potential})
      held =
          held.joined(extent_of([&](double time) { return energy_at(time).*part; }, 0, builder.motion.end()));
    range.high = std::max(1.06 * most, 1e-9);
  }
  // A typed pendulum can fall below the rest from which its bars count.
  if (const double least =
          extent_of([&](double time) { return energy_at(time).potential; }, 0, builder.motion.end()).low;
      least < -1e-3 * range.high)
    held.low = std::min(held.low, least);
  range = range.joined({1.06 * held.low, 1.06 * held.high});
  const Language& language = builder.scene.language;
  Axis bars{{0, plot.heat ? 4.0 : 3.0}};
  for (const std::string word : {"kinetic", "potential", "heat", "total"}) {
    if (plot.heat || word != "heat")
      bars.own_ticks.push_back({0.5 + static_cast<double>(bars.own_ticks.size()), language.word(word)});
  }
  const Structure& structure = builder.scene.member(plot.of[0]).system->structure();
  const Quantity energy{structure.observables[structure.find_observable("energy").value()].variable,
                        Quantity::Of::pendulum};
  const Axes axes(builder, box, bars, axis_of(plot.y_range.value_or(range), energy, plot.y_axis, language),
                  plot.label);
  builder.parts.plots.push_back({instance.element.index, &plot, axes.area(), axes.x_range(), axes.y_range()});
  const DisplayList lines = reference_lines(plot, axes, builder);
  const Theme& theme = builder.scene.theme;
  return [=, &plot, schedule = builder.schedule(instance.element), kinetic = theme.color(2),
          potential = theme.color(3), sum = theme.color(5),
          warm = theme.color(4)](const Moment& moment, DisplayList& list) {
    const Presence presence = schedule.at(moment);
    const Energy now = energy_at(moment.sim_time);
    DisplayList items = axes.items();
    const auto add_bar = [&](double center, double from, double to, const Color& color) {
      const Point foot = axes.at(center - 0.28, from);
      const Point head = axes.at(center + 0.28, to);
      items.push_back(filled(Path().rectangle({std::round(foot.x), head.y, std::round(head.x), foot.y}),
                             color, axes.area()));
    };
    add_bar(0.5, 0, now.kinetic, kinetic);
    add_bar(1.5, 0, now.potential, potential);
    // With a potential below zero, the two do not stack.
    const double last = plot.heat ? 3.5 : 2.5;
    add_bar(last, 0, now.total(), now.potential < -1e-9 * range.high ? sum : kinetic);
    if (now.potential >= 0) add_bar(last, 0, now.potential, potential);
    if (plot.heat) {
      const double heat = heat_at(moment.sim_time);
      add_bar(2.5, 0, heat, warm);
      add_bar(last, now.total(), now.total() + heat, warm);
    }
    add_faded(items, lines, 1);
    add_faded(list, items, presence.level());
  };
}

}  // namespace pendula
