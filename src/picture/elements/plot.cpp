// Plots against time, of separation, of one quantity against another, and Poincaré sections.
#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "picture/elements/plot_parts.hpp"
#include "picture/elements/plot_traces.hpp"
#include "picture/plot_data.hpp"
#include "picture/quantities.hpp"
#include "scene/elements/plot.hpp"

namespace pendula {
namespace {

using Kind = Plot::Kind;

DisplayList key_of(PictureBuilder& builder, const Axes& axes, const std::vector<Series>& all) {
  DisplayList items;
  const auto named = static_cast<double>(
      std::ranges::count_if(all, [](const Series& series) { return !series.name.empty(); }));
  const double gap = std::min(26 * builder.unit, axes.note_area().width() / named / 4);
  Point pen{axes.note_area().right, axes.note_area().center().y};
  for (auto series = all.rbegin(); series != all.rend(); ++series) {
    if (series->name.empty()) continue;
    const Lettering text = builder.letter(series->name, axis_name_size * axes.text_scale(),
                                          axes.note_area().width() / named - gap);
    write(items, text, aligned(text, pen, {1, 0.5}), series->color);
    pen.x -= text.ink.width() + gap;
  }
  return items;
}

Painter growth_painter(PictureBuilder& builder, const Schedule& schedule, const Axes& axes,
                       const Growth& growth) {
  const Color ink = builder.scene.theme.ink;
  const auto on_line = [&](double time) {
    return axes.at(time, (growth.log_start + growth.rate * (time - growth.from)) / std::numbers::ln10);
  };
  // A pair that never parts has its line from half way, so that the class has time to read it.
  const double shown_from = growth.to < builder.motion.end() ? growth.to : (growth.from + growth.to) / 2;
  DisplayList items;
  items.push_back(stroked(Path().dashes(on_line(growth.from), on_line(growth.to), 11 * builder.unit),
                          2.5 * builder.unit, ink, axes.area()));
  const bool exponential = growth.rate * (growth.to - growth.from) > 3;
  const Language& language = builder.scene.language;
  std::string words =
      language.phrase("slope", language.number(decimal(growth.rate, 2)) + " " + language.unit("/s"));
  if (exponential) {
    const std::string seconds = language.number(fmt::format("{:.2g}", std::numbers::ln2 / growth.rate));
    words += language.word("colon") + language.phrase("doubles_every", seconds + " " + language.unit("s"));
  }
  const Lettering text = builder.letter(words, tick_size * axes.text_scale(), axes.note_area().width());
  write(items, text, aligned(text, {axes.note_area().right, axes.note_area().center().y}, {1, 0.5}), ink);
  return cue_painter(builder.scene, schedule, shown_from, items);
}

/// Ribbons, still to be given the time.
DisplayList lines_of(const Plot& plot, const std::vector<Series>& all, const Traces& traces, bool few,
                     double unit) {
  DisplayList lines;
  for (std::size_t i = 0; i < all.size(); ++i) {
    double points = plot.kind == Kind::poincare ? (all[i].dots.size() < 300 ? 9 : 4.5)
                    : !few                      ? 1.5
                    : plot.kind == Kind::phase  ? 2.4
                                                : 3;
    // As with the pendulums, a curve that another lies on is wider, so that both show.
    if (plot.of.size() == 2 && plot.kind == Kind::time && all[i].of == plot.of[0]) points += 2.5;
    const double width = points * unit;
    lines.push_back({Ribbon{traces.curves[i], {}, width}, all[i].color,
                     traces.axes.area().grown(plot.kind == Kind::poincare ? std::ceil(width / 2) : 0)});
  }
  return lines;
}

Painter line_painter(const Item& line) {
  return [line](const Moment& moment, DisplayList& list) {
    Ribbon ribbon = std::get<Ribbon>(line.shape);
    ribbon.now = moment.sim_time;
    if (vertices_until(*ribbon.curve, ribbon.now) > 0) list.push_back({ribbon, line.color, line.clip});
  };
}

Painter head_painter(const Item& line, const SharedPath& head, const Box& area) {
  return [=](const Moment& moment, DisplayList& list) {
    const Curve& curve = *std::get<Ribbon>(line.shape).curve;
    if (vertices_until(curve, moment.sim_time) == 0) return;
    if (const Point at = point_at(curve, moment.sim_time); area.grown(1).holds(at))
      list.push_back({Figure{head, at}, line.color});
  };
}

void add_plot(const Element& element, const Plot& plot, const Box& box, PictureBuilder& builder) {
  const auto depth = [&](double above) { return Depth{Depth::charts, element.number + above}; };
  if (plot.kind == Kind::energy)
    return builder.add(element, depth(0), energy_bars_painter(builder, {element, plot}, box));
  const Schedule& schedule = builder.schedule(element);
  const std::vector<Series> all = series_of(builder, plot);
  const Traces traces = traces_of(builder, plot, box, all);
  const bool few = all.size() <= 12;
  const DisplayList lines = lines_of(plot, all, traces, few, builder.unit);
  DisplayList backdrop = traces.axes.items();
  add_faded(backdrop, key_of(builder, traces.axes, all), 1);
  builder.add(element, depth(0), timed(schedule, still(backdrop)));
  // A pendulum's curves come and go with it.
  const auto add_for_series = [&](std::size_t i, double above, const Painter& painter) {
    builder.add(element, depth(above),
                timed(schedule, plot.kind == Kind::separation
                                    ? painter
                                    : timed(builder.pendulum_schedule(all[i].of.pendulum), painter)));
  };
  for (std::size_t i = 0; i < lines.size(); ++i) add_for_series(i, 0, line_painter(lines[i]));
  if (plot.kind == Kind::separation) {
    if (const auto growth = fit_growth(builder.motion, {plot.of[0], plot.of[1]}, plot.sim_from))
      builder.add(element, depth(0), growth_painter(builder, schedule, traces.axes, *growth));
  }
  if (plot.against_time()) builder.publish(TimePlot{traces.axes, schedule, depth(0.25)});
  const SharedPath head = shared(Path().circle({}, 6.5 * builder.unit));
  for (std::size_t i = 0; few && i < lines.size(); ++i)
    add_for_series(i, 0.5, head_painter(lines[i], head, traces.axes.area()));
}

}  // namespace

Painter cue_painter(const Scene& scene, const Schedule& plot, double sim_time, const DisplayList& items) {
  // The fade is over by the end, since the hold stands still.
  constexpr double fade = 0.4;
  const double start = std::min(scene.timeline.first_showing(sim_time).value_or(0), scene.duration - fade);
  return [=](const Moment& moment, DisplayList& list) {
    const Presence presence = plot.at(moment);
    if (moment.sim_time < sim_time || !presence.visible()) return;
    add_faded(list, items, smoothstep((moment.time - start) / fade) * presence.level());
  };
}

PictureBuilder::Finish prepare(const std::vector<Instance<Plot>>& plots, PictureBuilder& builder) {
  return prepare_each(plots, [&](const Element& element, const Plot& plot) {
    return [&, request = builder.request_box(element, {0, 0, 1.5, 1})] {
      add_plot(element, plot, builder.placement(request).box, builder);
    };
  });
}

}  // namespace pendula
