#include <fmt/format.h>

#include <algorithm>

#include "picture/elements/plot_parts.hpp"
#include "scene/elements/marker.hpp"

namespace pendula {
namespace {

void add_to_plot(const std::vector<Instance<Marker>>& markers, const TimePlot& plot,
                 PictureBuilder& builder) {
  const Axes& axes = plot.axes;
  const Box& area = axes.area();
  double row = area.bottom - 8 * builder.unit;
  for (const auto& [element, marker] : markers) {
    const double time =
        marker.sim_at +
        (marker.after_parting ? builder.parting(*marker.after_parting, element.where).value_or(INFINITY) : 0);
    const double x = axes.at(time, 0).x;
    if (std::isfinite(time) && (time < 0 || time > builder.motion.end() + 1e-9)) {
      builder.warn(
          element.where,
          fmt::format(
              "this marker is at {:.4g} s, but the motion runs from 0 to {:g} s, so it is never shown", time,
              builder.motion.end()));
    }
    if (!(x >= area.left && x <= area.right)) continue;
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
    builder.add(element, plot.depth, cue_painter(builder.scene, plot.schedule, time, items));
    row -= text.line_box().height() * 1.2;
  }
}

}  // namespace

PictureBuilder::Finish prepare(const std::vector<Instance<Marker>>& markers, PictureBuilder& builder) {
  return [markers, &builder] {
    for (const TimePlot& plot : builder.published<TimePlot>()) add_to_plot(markers, plot, builder);
  };
}

}  // namespace pendula
