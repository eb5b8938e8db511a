#include <fmt/format.h>

#include <algorithm>

#include "elements/marker.hpp"
#include "picture/plots/plot_parts.hpp"

namespace pendula {
namespace {

bool shows(const TimePlot& plot, const Marker& marker, double time) {
  const double x = plot.x_of(time);
  return marker.plot.value_or(plot.number) == plot.number && x >= plot.axes.area().left &&
         x <= plot.axes.area().right;
}

/// Infinity if it waits for a parting that never comes.
double time_of(const Instance<Marker>& instance, const std::vector<TimePlot>& plots,
               PictureBuilder& builder) {
  const Marker& marker = instance.value;
  const Location& where = instance.element.where;
  const double time =
      marker.sim_at +
      (marker.after_parting ? builder.parting(*marker.after_parting, where).value_or(INFINITY) : 0);
  if (std::isinf(time)) return time;
  if (time > builder.motion.end() + 1e-9) {
    builder.warn(
        where, fmt::format("this marker is at {:.4g} s, but the motion ends at {:g} s, so it is never shown",
                           time, builder.motion.end()));
  } else if (std::ranges::none_of(plots, [&](const TimePlot& plot) { return shows(plot, marker, time); })) {
    builder.warn(where,
                 fmt::format("this marker is at {:.4g} s, which is on no plot, so it is never shown", time));
  }
  return time;
}

void add_to_plot(const std::vector<Instance<Marker>>& markers, const std::vector<double>& times,
                 const TimePlot& plot, PictureBuilder& builder) {
  const Axes& axes = plot.axes;
  const Box& area = axes.area();
  double row = area.bottom - 8 * builder.unit;
  for (std::size_t i = 0; i < markers.size(); ++i) {
    const auto& [element, marker] = markers[i];
    const double time = times[i];
    const double x = plot.x_of(time);
    if (!shows(plot, marker, time)) continue;
    DisplayList items;
    items.push_back(stroked(Path().dashes({x, area.top}, {x, area.bottom}, 6 * builder.unit),
                            2 * builder.unit, marker.color.faded(0.7)));
    const double gap = 12 * builder.unit;
    const double room = std::max(area.right - x, x - area.left) - gap;
    const Lettering text =
        builder.letter(marker.label, tick_size * axes.text_scale(), room, area.height() / 4);
    if (row - text.line_box().height() < area.top && !text.glyphs.empty()) {
      row = area.bottom - 8 * builder.unit;
      builder.warn(element.where, "a plot has no row left for this marker's label, so it may cover another");
    }
    const bool fits_right = x + gap + text.ink.width() <= area.right;
    write(items, text, aligned(text, {fits_right ? x + gap : x - gap, row}, {fits_right ? 0.0 : 1.0, 1}),
          marker.color);
    builder.add(element, plot.depth,
                timed(builder.schedule(element), cue_painter(builder.scene, plot.schedule, time, items)));
    row -= text.line_box().height() * 1.2;
  }
}

}  // namespace

PictureBuilder::Finish prepare(const std::vector<Instance<Marker>>& markers, PictureBuilder& builder) {
  return [markers, &builder] {
    const std::vector<TimePlot> plots = builder.published<TimePlot>();
    std::vector<double> times(markers.size());
    std::ranges::transform(markers, times.begin(),
                           [&](const auto& marker) { return time_of(marker, plots, builder); });
    for (const TimePlot& plot : plots) add_to_plot(markers, times, plot, builder);
  };
}

}  // namespace pendula
