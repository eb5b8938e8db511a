// Every kind of plot but the bars, from its series.
#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include <utility>
#include "analysis/growth.hpp"
#include "elements/plots/plot_keys.hpp"
#include "picture/plots/plot_guides.hpp"
#include "picture/plots/plot_legend.hpp"
#include "picture/plots/plot_parts.hpp"
#include "picture/plots/plot_traces.hpp"
#include "picture/quantities.hpp"

namespace pendula {
namespace {

/// A curve comes and goes with its pendulum, but that may be dimmed just to draw the eye to the plot.
Schedule undimmed_schedule(const PictureBuilder& builder, MemberId id) {
  Schedule schedule = builder.member_schedule(id);
  schedule.opacity = 1;
  return schedule;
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

/// One series on its way to the screen.
struct SeriesPainter {
  const Plot& plot;
  const Series& series;
  const Axes& axes;
  std::shared_ptr<const Curve> curve;
  double unit;
  double glow;
  bool few = plot.series.size() <= 12;
  const Plot::Series& look = *series.look;
  const PlotKind& kind = plot.traits();
  bool dots = !series.curve && plot.has_dots();

  /// In points.
  [[nodiscard]] double line_width() const {
    // As with the pendulums, a curve that another lies on is wider, so that both show.
    const bool covered = plot.of.size() == 2 && plot.against_time() &&
                         look.of == Pair{plot.of[0], plot.of[0]} && !look.is_theory() &&
                         look.dash == Dash::solid && plot.series.back().dash == Dash::solid;
    return look.width.value_or((!few ? 1.5 : kind.line_width) + (covered ? 2.5 : 0));
  }

  [[nodiscard]] double dot_size() const {
    return look.dot_size.value_or(dots ? kind.dot_size(static_cast<double>(series.points->size())) : 13);
  }

  [[nodiscard]] Painter growing(const std::shared_ptr<const Curve>& line, double width,
                                const Box& clip) const {
    return [&own = plot, line, width, clip, color = look.color, halo = glow](const Moment& moment,
                                                                             DisplayList& list) {
      const double now = clock_of(own, moment.time, moment.sim_time);
      if (width > 0 && vertices_until(*line, now) > 0)
        list.push_back({Ribbon{line, {}, width, now}, color, clip, halo});
    };
  }

  [[nodiscard]] Painter line(const std::shared_ptr<const Curve>& whole) const {
    const double width = line_width() * unit;
    return growing(look.dash == Dash::solid
                       ? whole
                       : std::make_shared<const Curve>(with_dashes(*whole, look.dash, width)),
                   width, axes.area());
  }

  /// While it fills in, a spectrum is that of the motion so far.
  [[nodiscard]] Painter live_spectrum() const {
    return [&own = plot, &style = look, so_far = series.so_far, frame = axes, width = line_width() * unit,
            whole = line(curve)](const Moment& moment, DisplayList& list) {
      const double share = clock_of(own, moment.time, moment.sim_time);
      if (share >= 1) return whole(moment, list);
      std::vector<Datum> points = so_far(std::max(share, 0.0));
      std::erase_if(points, [&](const Datum& point) {
        return frame.x_range().share_of(placed_on(own.x_axis, point.x)) > 1.05;
      });
      if (!points.empty() && width > 0)
        list.push_back(still_line(curve_through(points, true, own, frame), style.dash, width, style.color,
                                  frame.area()));
    };
  }

  [[nodiscard]] std::vector<Painter> bodies() const {
    if (series.so_far && plot.fill) return {live_spectrum()};
    if (!dots) return {line(curve)};
    const double size = dot_size() * unit;
    std::vector<Painter> all{growing(curve, size, axes.area().grown(std::ceil(size / 2)))};
    if (kind.of_swings && (look.width || look.dash != Dash::solid))
      all.insert(all.begin(),
                 line(std::make_shared<const Curve>(curve_through(*series.points, true, plot, axes))));
    return all;
  }

  [[nodiscard]] bool has_head() const {
    return few && !plot.measures() && (look.dot_size || !look.is_theory() || look.dash == Dash::solid) &&
           look.dot_size != 0;
  }

  [[nodiscard]] Painter head() const {
    return [line = curve,
            gaps = !dots && (look.x.compound || look.y.compound || plot.x_axis.log || plot.y_axis.log),
            area = axes.area(), color = look.color,
            dot = shared(Path().circle({}, (dots ? std::max(13.0, dot_size()) : dot_size()) / 2 * unit))](
               const Moment& moment, DisplayList& list) {
      const std::size_t next = vertices_until(*line, moment.sim_time);
      if (next == 0 ||
          (gaps && (next == line->size() || (*line)[next].jump) && (*line)[next - 1].time < moment.sim_time))
        return;
      if (const Point at = point_at(*line, moment.sim_time); area.grown(1).holds(at))
        list.push_back({Figure{dot, at}, color});
    };
  }
};

/// A line at each of its values, with a ring round what a sweep measured there.
DisplayList cursor_of(const Plot::Cursor& cursor, const Plot& plot, const std::vector<Series>& all,
                      const Axes& axes, PictureBuilder& builder) {
  DisplayList items;
  const Color color = color_of(builder.scene, cursor.of);
  for (const double value : cursor.values) {
    const double x = axes.at(placed_on(plot.x_axis, value), 0).x;
    if (!axes.area().grown(0.5).holds({x, axes.area().top})) continue;
    items.push_back(still_line({{{x, axes.area().top}, 0, true}, {{x, axes.area().bottom}}},
                               plot.across_sweep() ? Dash::solid : Dash::dashed, 2.5 * builder.unit,
                               color.faded(0.8)));
    for (std::size_t i = 0; plot.traits().of_swings && i < all.size(); ++i) {
      for (const Datum& point : *all[i].points) {
        const Point at{x, axes.at(0, placed_on(plot.y_axis, point.y)).y};
        if (std::abs(point.x - value) <= 1e-9 * std::abs(value) && axes.area().holds(at))
          items.push_back(stroked(Path().circle(at, 13 * builder.unit), 3.5 * builder.unit, color));
      }
    }
  }
  if (items.empty())
    builder.warn(plot.series[0].where, fmt::format("\"{}\" is outside this plot, so it has no cursor",
                                                   builder.scene.name_of(cursor.of)));
  return items;
}

void add_plot(const Element& element, const Plot& plot, const Box& box, PictureBuilder& builder) {
  const auto depth = [&](double above) { return Depth{Depth::charts, element.number + above}; };
  if (plot.has_bars())
    return builder.add(element, depth(0), energy_bars_painter(builder, {element, plot}, box));
  const Schedule& schedule = builder.schedule(element);
  const std::vector<Series> all =
      series_of({plot, builder.scene, builder.motion, builder.parts.warnings, builder.context});
  const PlotLegend legend(plot, box, builder);
  const Traces traces =
      traces_of(builder, plot, box, all, {.legend_height = legend.height(), .plot = &element});
  const Axes& axes = traces.axes;
  DisplayList backdrop = axes.items();
  for (const DisplayList& more : {key_of(plot, axes, builder), legend.items(axes),
                                  contours_of(plot, axes, builder), reference_lines(plot, axes, builder)})
    add_faded(backdrop, more, 1);
  builder.add(element, depth(0), timed(schedule, still(backdrop)));
  ShownPlot shown{element.index, &plot, axes.area(), axes.x_range(), axes.y_range()};
  for (std::size_t i = 0; i < all.size(); ++i) {
    const SeriesPainter painter{plot, all[i], axes, traces.curves[i], builder.unit, builder.scene.glow() / 3};
    // A pendulum's curves come and go with it.
    const bool its_own = !plot.traits().of_gap && !painter.look.is_theory() && !plot.across_sweep();
    const auto add = [&](double above, const Painter& part) {
      builder.add(
          element, depth(above),
          timed(schedule, its_own ? timed(undimmed_schedule(builder, painter.look.of.a), part) : part));
    };
    for (const Painter& body : painter.bodies()) add(0, body);
    if (painter.has_head()) add(0.5, painter.head());
    shown.traces.push_back({all[i].look, traces.curves[i], painter.dots, all[i].so_far && plot.fill,
                            its_own ? undimmed_schedule(builder, painter.look.of.a) : schedule});
  }
  builder.parts.plots.push_back(std::move(shown));
  if (plot.measured)
    builder.add(element, depth(0.4), timed(schedule, still(measured_points(plot, axes, builder.unit))));
  for (const Plot::Cursor& cursor : plot.cursors)
    builder.add(element, depth(0.25),
                timed(schedule, timed(undimmed_schedule(builder, cursor.of),
                                      still(cursor_of(cursor, plot, all, axes, builder)))));
  if (plot.traits().of_gap && plot.y_axis.log && !plot.x_axis.log) {
    if (const auto growth = fit_growth(builder.motion, {plot.of[0], plot.of[1]}, plot.sim_from))
      builder.add(element, depth(0), growth_painter(builder, schedule, axes, *growth));
  }
  if (plot.against_time())
    builder.publish(TimePlot{axes, schedule, depth(0.25), element.number, plot.x_axis.log});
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
