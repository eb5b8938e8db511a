#include "physics/energy.hpp"
#include "picture/elements/plot_parts.hpp"
#include "picture/quantities.hpp"

namespace pendula {

Painter energy_bars_painter(PictureBuilder& builder, const Instance<Plot>& instance, const Box& box) {
  const Plot& plot = instance.value;
  // Heights count from hanging straight down, so that no bar is negative.
  const auto energy_at = [&trajectory = builder.motion[plot.of[0]]](double time) {
    Energy now = energy(trajectory.chain(), trajectory.state_at(time));
    now.potential += upright_energy(trajectory.chain());
    return now;
  };
  const auto total = [&](double time) { return energy_at(time).total(); };
  double most = extent_of(total, 0, builder.motion.end()).high;
  if (const double shown = shown_extent(total, builder.scene).high; shown > 1.06 * most) most = shown;
  const Language& language = builder.scene.language;
  const Axis bars{
      {0, 3},
      Scale::linear,
      "",
      {{0.5, language.word("kinetic")}, {1.5, language.word("potential")}, {2.5, language.word("total")}}};
  const Axes axes(builder, box, bars,
                  {plot.y_range.value_or(Range{0, most > 0 ? 1.06 * most : 1}), Scale::linear,
                   axis_name({find_quantity("energy")}, language)},
                  plot.label);
  const Theme& theme = builder.scene.theme;
  return [=, schedule = builder.schedule(instance.element), kinetic = theme.color(2),
          potential = theme.color(3)](const Moment& moment, DisplayList& list) {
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
    add_bar(2.5, 0, now.total(), kinetic);
    add_bar(2.5, 0, now.potential, potential);
    add_faded(list, items, presence.level());
  };
}

}  // namespace pendula
