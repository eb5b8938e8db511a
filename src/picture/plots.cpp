// Plots against time, of separation, of one quantity against another, and Poincaré sections.
#include <fmt/format.h>

#include <numbers>

#include "picture/axes.hpp"
#include "picture/elements.hpp"
#include "picture/plot_data.hpp"
#include "picture/quantities.hpp"

namespace pendula {
namespace {

using Kind = Plot::Kind;

struct Series {
  MemberId of;
  std::function<double(double)> x;
  std::function<double(double)> y;
  Color color;
  /// Its entry in the key, if it has one.
  std::string name;
  /// For a Poincaré section.
  std::vector<double> dots;
};

/// What appears as simulated time passes a moment.
struct Cue {
  double sim_time;
  DisplayList items;
};

bool against_time(const Plot& plot) { return plot.kind == Kind::time || plot.kind == Kind::separation; }

/// An angle and a rate leave two states of one energy, and the momentum tells them apart where the rate does
/// not.
Crossing crossing_of(const Plot& plot) {
  const bool has_rate = plot.x.kind == Quantity::Kind::omega || plot.y.front().kind == Quantity::Kind::omega;
  return has_rate ? Crossing::positive_momentum : Crossing::positive_rate;
}

std::vector<Series> series_of(const PictureBuilder& builder, const Plot& plot) {
  const Scene& scene = builder.scene;
  const Motion& motion = builder.motion;
  const auto value = [&motion](const Quantity& quantity, MemberId id) {
    return [&motion, quantity, id](double time) { return motion.value(quantity, id, time); };
  };
  if (plot.kind == Kind::separation) {
    const Pair pair{plot.of[0], plot.of[1]};
    // Below the rounding of a position, a separation means nothing.
    const double least = 1e-16 * scene.member(pair.a).chain.reach();
    const auto decades = [&motion, pair, least](double time) {
      return std::log10(std::max(motion.separation(pair, time), least));
    };
    return {{pair.a, value(plot.x, pair.a), decades, color_of(scene, pair.b)}};
  }
  std::vector<Series> all;
  for (const MemberId id : plot.of) {
    const std::vector<Color>& bobs = scene.member(id).colors;
    // Several quantities of a pendulum take their links' colours, if those tell them apart.
    std::vector<Color> colors;
    for (const Quantity& quantity : plot.y) {
      const Color own =
          quantity.kind <= Quantity::Kind::y ? bobs[quantity.link] : scene.theme.color(colors.size());
      colors.push_back(plot.of.size() > 1
                           ? color_of(scene, id).faded(1.0 / static_cast<double>(colors.size() + 1))
                       : plot.y.size() == 1 && plot.kind != Kind::time ? color_of(scene, id)
                       : std::ranges::count(colors, own) == 0          ? own
                                                              : scene.theme.color(colors.size() + 1));
      Series& series = all.emplace_back(Series{id, value(plot.x, id), value(quantity, id), colors.back()});
      if (plot.y.size() > 1 && id == plot.of.front()) series.name = symbol_of(quantity);
      if (plot.kind == Kind::poincare)
        series.dots = section_times(motion[id], plot.section, crossing_of(plot), plot.sim_from, motion.end());
    }
  }
  return all;
}

/// A whole turn in the quantity's unit if it wraps in this plot, or else 0.
double turn_of(const Plot& plot, const Quantity& quantity) {
  return !plot.wrap || quantity.kind != Quantity::Kind::theta ? 0
         : quantity.degrees                                   ? 360
                                                              : 2 * std::numbers::pi;
}

Range range_of(const PictureBuilder& builder, const Plot& plot, const std::vector<Series>& all,
               std::function<double(double)> Series::*value, double turn, Range extent) {
  const double end = std::max(plot.sim_from, builder.motion.end());
  const int samples = static_cast<int>(
      std::clamp(end / builder.motion.step() / 4, 200.0, 2e5 / static_cast<double>(all.size()) + 1000));
  for (const Series& series : all) {
    const auto include = [&](Range more) { extent = extent.joined(more); };
    if (plot.kind != Kind::poincare) include(extent_of(series.*value, plot.sim_from, end, samples));
    for (const double time : series.dots) include({(series.*value)(time), (series.*value)(time)});
  }
  if (extent.low > extent.high) return {-1, 1};
  if (turn > 0 && std::max(-extent.low, extent.high) > turn / 2) return {-turn / 2, turn / 2};
  if (plot.kind != Kind::separation) return padded(extent);
  return {std::floor(extent.low), std::max(extent.high + 0.3, std::floor(extent.low) + 3)};
}

/// Values that automatic ranges must hold, besides those that they sample.
struct Spikes {
  Range x{INFINITY, -INFINITY};
  Range y{INFINITY, -INFINITY};
};

Axes axes_of(const PictureBuilder& builder, const Plot& plot, const Box& box, const std::vector<Series>& all,
             const Spikes& spikes) {
  const Range times{plot.sim_from, std::max(builder.motion.end(), plot.sim_from + 1e-3)};
  const Axis x{plot.x_range ? *plot.x_range
               : against_time(plot)
                   ? times
                   : range_of(builder, plot, all, &Series::x, turn_of(plot, plot.x), spikes.x),
               scale_of(plot.x), axis_name(plot.x)};
  const Quantity up = plot.y.empty() ? Quantity{Quantity::Kind::separation} : plot.y.front();
  Axis y{plot.y_range ? *plot.y_range : range_of(builder, plot, all, &Series::y, turn_of(plot, up), spikes.y),
         scale_of(up), axis_name(up)};
  if (plot.kind == Kind::separation) {
    y.scale = Scale::decades;
    if (plot.y_range) y.range = {std::log10(y.range.low), std::log10(y.range.high)};
  } else if (plot.y.size() > 1) {
    const std::array families{"angle",  "angular velocity", "position", "position",
                              "energy", "energy",           "energy"};
    y.name = fmt::format("{} ({})", families.at(static_cast<std::size_t>(up.kind)), unit_of(up));
  }
  return {builder, box, x, y, plot.label};
}

Curve curve_of(const PictureBuilder& builder, const Plot& plot, const Axes& axes, const Series& series) {
  const auto position = [&](double time) {
    builder.context.check();
    return axes.at(series.x(time), series.y(time));
  };
  Curve curve;
  for (const double time : series.dots) curve.push_back({position(time), time, true});
  if (plot.kind != Kind::poincare) {
    curve = trace(position, plot.sim_from, builder.motion.end(), 0.15,
                  8 * builder.motion[series.of].stepping().step);
  }
  const Point turns{turn_of(plot, plot.x), plot.y.empty() ? 0 : turn_of(plot, plot.y.front())};
  const Point center{plot.x_range.value_or(Range{}).at(0.5), plot.y_range.value_or(Range{}).at(0.5)};
  const auto corner = [&](double side) {
    return axes.at(center.x + side * turns.x, center.y + side * turns.y);
  };
  return wrapped(curve, corner(-0.5), corner(0.5) - corner(-0.5));
}

/// Notes where a curve leaves an automatic range, and returns whether it does.
bool note_spikes(const Plot& plot, const Axes& axes, const Series& series, const Curve& curve,
                 Spikes& spikes) {
  const Box area = axes.area().grown(1e-3);
  bool found = false;
  const auto note = [&](Range& range, double value) {
    range = range.joined({value, value});
    found = true;
  };
  for (const auto& [at, time, jump] : curve) {
    if (!plot.x_range && !against_time(plot) && (at.x < area.left || at.x > area.right))
      note(spikes.x, series.x(time));
    // A separation that passes through zero has no bottom on its logarithmic axis.
    if (!plot.y_range && (at.y < area.top || (at.y > area.bottom && plot.kind != Kind::separation)))
      note(spikes.y, series.y(time));
  }
  return found;
}

struct Drawing {
  Axes axes;
  std::vector<Curve> curves;
};

/// Ranges come from samples, and tracing looks far more closely, so what it finds may widen them.
Drawing drawing_of(const PictureBuilder& builder, const Plot& plot, const Box& box,
                   const std::vector<Series>& all) {
  Spikes spikes;
  for (int widenings = 0;; ++widenings) {
    Drawing drawing{axes_of(builder, plot, box, all, spikes), std::vector<Curve>(all.size())};
    builder.context.for_each(all.size(), [&](std::size_t i) {
      drawing.curves[i] = curve_of(builder, plot, drawing.axes, all[i]);
    });
    bool outside = false;
    for (std::size_t i = 0; i < all.size(); ++i)
      outside = note_spikes(plot, drawing.axes, all[i], drawing.curves[i], spikes) || outside;
    if (!outside || widenings == 3 || drawing.axes.area().empty()) return drawing;
  }
}

DisplayList key_of(const PictureBuilder& builder, const Axes& axes, const std::vector<Series>& all) {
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

Cue growth_cue(const PictureBuilder& builder, const Axes& axes, const Growth& growth) {
  const Color ink = builder.scene.theme.ink;
  const auto on_line = [&](double time) {
    return axes.at(time, (growth.log_start + growth.rate * (time - growth.from)) / std::numbers::ln10);
  };
  // A pair that never parts has its line from half way, so that the class has time to read it.
  Cue cue{growth.to < builder.motion.end() ? growth.to : (growth.from + growth.to) / 2};
  cue.items.push_back(stroked(Path().dashes(on_line(growth.from), on_line(growth.to), 11 * builder.unit),
                              2.5 * builder.unit, ink, axes.area()));
  const bool exponential = growth.rate * (growth.to - growth.from) > 3;
  const std::string words = fmt::format(
      "slope {} /s{}", decimal(growth.rate, 2),
      exponential ? fmt::format(": doubles every {:.2g} s", std::numbers::ln2 / growth.rate) : "");
  const Lettering text = builder.letter(words, tick_size * axes.text_scale(), axes.note_area().width());
  write(cue.items, text, aligned(text, {axes.note_area().right, axes.note_area().center().y}, {1, 0.5}), ink);
  return cue;
}

void add_markers(const PictureBuilder& builder, const Axes& axes, std::vector<Cue>& cues) {
  const Box& area = axes.area();
  double row = area.bottom - 8 * builder.unit;
  for (const Marker& marker : builder.scene.markers) {
    const double time =
        marker.sim_at +
        (marker.after_parting ? builder.parting(*marker.after_parting, marker.where).value_or(INFINITY) : 0);
    const double x = axes.at(time, 0).x;
    if (std::isfinite(time) && (time < 0 || time > builder.motion.end() + 1e-9)) {
      builder.warnings.push_back(warning(
          marker.where,
          fmt::format(
              "this marker is at {:.4g} s, but the motion runs from 0 to {:g} s, so it is never shown", time,
              builder.motion.end())));
    }
    if (!(x >= area.left && x <= area.right)) continue;
    Cue& cue = cues.emplace_back(Cue{time});
    cue.items.push_back(stroked(Path().dashes({x, area.top}, {x, area.bottom}, 6 * builder.unit),
                                2 * builder.unit, marker.color.faded(0.7)));
    const double gap = 12 * builder.unit;
    const double room = std::max(area.right - x, x - area.left) - gap;
    const Lettering text =
        builder.letter(marker.label, tick_size * axes.text_scale(), room, area.height() / 4);
    if (row - text.line_box().height() < area.top && !text.glyphs.empty()) {
      row = area.bottom - 8 * builder.unit;
      builder.warnings.push_back(
          warning(marker.where, "a plot has no row left for this marker's label, so it may cover another"));
    }
    const bool fits_right = x + gap + text.ink.width() <= area.right;
    write(cue.items, text, aligned(text, {fits_right ? x + gap : x - gap, row}, {fits_right ? 0.0 : 1.0, 1}),
          marker.color);
    row -= text.line_box().height() * 1.2;
  }
}

struct LivePlot {
  DisplayList backdrop;
  /// Ribbons, still to be given the time.
  DisplayList lines;
  std::vector<Cue> cues;
  SharedPath head;
  Box area;
  Schedule schedule;
  const Scene& scene;

  void operator()(const Moment& moment, DisplayList& list) const {
    const Presence presence = schedule.at(moment);
    if (!presence.visible()) return;
    DisplayList items = backdrop;
    DisplayList heads;
    for (Item line : lines) {
      auto& ribbon = std::get<Ribbon>(line.shape);
      ribbon.now = moment.sim_time;
      if (vertices_until(*ribbon.curve, ribbon.now) == 0) continue;
      const Point at = point_at(*ribbon.curve, ribbon.now);
      const bool inside = std::abs(at.x - area.center().x) <= area.width() / 2 + 1 &&
                          std::abs(at.y - area.center().y) <= area.height() / 2 + 1;
      if (head && inside) heads.push_back({Figure{head, at}, line.color});
      items.push_back(std::move(line));
    }
    for (const Cue& cue : cues) {
      if (moment.sim_time < cue.sim_time) continue;
      // The fade is over by the end, since the hold stands still.
      constexpr double fade = 0.4;
      const double start =
          std::min(scene.timeline.first_showing(cue.sim_time).value_or(0), scene.duration - fade);
      add_faded(items, cue.items, smoothstep((moment.time - start) / fade));
    }
    items.insert(items.end(), heads.begin(), heads.end());
    add_faded(list, items, presence.opacity * presence.written);
  }
};

}  // namespace

Element plot_element(const PictureBuilder& builder, const Plot& plot, const Box& box) {
  const std::vector<Series> all = series_of(builder, plot);
  Drawing drawing = drawing_of(builder, plot, box, all);
  const Axes& axes = drawing.axes;
  const bool few = all.size() <= 12;
  LivePlot live{axes.items(), DisplayList(all.size()),
                {},           few ? shared(Path().circle({}, 6.5 * builder.unit)) : nullptr,
                axes.area(),  builder.schedule(plot.timing),
                builder.scene};
  add_faded(live.backdrop, key_of(builder, axes, all), 1);
  for (std::size_t i = 0; i < all.size(); ++i) {
    double points = plot.kind == Kind::poincare ? (all[i].dots.size() < 300 ? 9 : 4.5)
                    : !few                      ? 1.5
                    : plot.kind == Kind::phase  ? 2.4
                                                : 3;
    // As with the pendulums, a curve that another lies on is wider, so that both show.
    if (plot.of.size() == 2 && plot.kind == Kind::time && all[i].of == plot.of[0]) points += 2.5;
    const double width = points * builder.unit;
    const Ribbon ribbon{std::make_shared<const Curve>(std::move(drawing.curves[i])), {}, width};
    live.lines[i] = {ribbon, all[i].color,
                     axes.area().grown(plot.kind == Kind::poincare ? std::ceil(width / 2) : 0)};
  }
  if (plot.kind == Kind::separation) {
    if (const auto growth = fit_growth(builder.motion, {plot.of[0], plot.of[1]}, plot.sim_from))
      live.cues.push_back(growth_cue(builder, axes, *growth));
  }
  if (against_time(plot)) add_markers(builder, axes, live.cues);
  return live;
}

}  // namespace pendula
