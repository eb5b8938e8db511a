#include "picture/plots/plot_traces.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include <utility>
#include "base/error.hpp"
#include "base/fingerprint.hpp"
#include "cache/cached_function.hpp"
#include "picture/plots/plot_guides.hpp"
#include "picture/quantities.hpp"

namespace pendula {
namespace {

/// One of a plot's two directions.
struct Direction {
  const Quantity& quantity;
  const PlotAxis& axis;
  const std::optional<Range>& given;
  Coordinate SeriesCurve::*coordinate;
  double Datum::*part;
  /// What an automatic range must hold, besides the values that it samples.
  Range held{INFINITY, -INFINITY};
};

double placed_on_scale(bool log, double value) {
  return !std::isfinite(value) || (log && value < 0) ? NAN
         : log                                       ? std::log10(std::max(value, 1e-300))
                                                     : value;
}

Range find_extent(const Context& /*context*/, const Coordinate& coordinate, Range span, int samples,
                  bool log) {
  return extent_of([&](double clock) { return placed_on_scale(log, coordinate(clock)); }, span.low, span.high,
                   samples);
}
constexpr CachedFunction coordinate_extent{"extent", keep::on_disk_if_slow, find_extent};

Range extent_along(PictureBuilder& builder, const Plot& plot, const std::vector<Series>& all,
                   const Direction& direction, bool placed) {
  const bool log = placed && direction.axis.log;
  Range extent{INFINITY, -INFINITY};
  std::vector<decltype(coordinate_extent)::Call> calls;
  for (const Series& series : all) {
    for (const Datum& point : *series.points) {
      const double value = placed_on_scale(log, point.*direction.part);
      if (std::isfinite(value)) extent = extent.joined({value, value});
    }
    if (!series.curve) continue;
    // A curve that starts after the end is empty, and its axis goes by the value at the end.
    const Range span{std::min(series.curve->span.low, series.curve->span.high), series.curve->span.high};
    const double samples = plot.measures() ? 1000
                                           : std::clamp(span.high / builder.motion.steps().usual / 4, 200.0,
                                                        2e5 / static_cast<double>(all.size()) + 1000);
    calls.emplace_back((*series.curve).*direction.coordinate, span, static_cast<int>(samples), log);
  }
  return extent.joined(joined_ranges(coordinate_extent.each(builder.context, "finding ranges", calls)));
}

void check_log_axis(PictureBuilder& builder, const Plot& plot, const std::vector<Series>& all,
                    const Direction& direction) {
  const char* letter = direction.part == &Datum::x ? "x" : "y";
  const double least = extent_along(builder, plot, all, direction, false).low;
  if (least > 0 || (least == 0 && plot.traits().allows_zero)) return;
  const std::string fault =
      fmt::format("the {} axis is logarithmic, but its values {}", letter,
                  least < 0 ? fmt::format("go below zero, to {:.3g}", least) : "reach zero");
  if (!direction.given)
    throw InputError(
        direction.axis.where, fault,
        fmt::format("{}give a positive '{}_range'", least < 0 ? "plot their abs(), or " : "", letter));
  if (least < 0) builder.warn(direction.axis.where, fault + ", so those are not shown");
}

Range range_of(PictureBuilder& builder, const Plot& plot, const std::vector<Series>& all,
               const Direction& direction) {
  const bool across = direction.part == &Datum::x;
  const auto placed = [&](const Range& range) {
    return Range{placed_on(direction.axis, range.low), placed_on(direction.axis, range.high)};
  };
  if (direction.given) return placed(*direction.given);
  if (across && plot.against_time())
    return placed({plot.sim_from, std::max(builder.motion.end(), plot.sim_from + 1e-3)});
  const Range extent = extent_along(builder, plot, all, direction, true).joined(direction.held);
  if (extent.low > extent.high) return {-1, 1};
  if (const double turn = turn_of(plot, direction.quantity);
      turn > 0 && !direction.axis.log && std::max(-extent.low, extent.high) > turn / 2)
    return {-turn / 2, turn / 2};
  if (const auto rule = plot.traits().range) {
    if (const std::optional<Range> own = rule(extent, across, direction.axis.log)) return *own;
  }
  // On a log axis, a value that is all but zero would leave no room for the others.
  return padded(direction.axis.log ? Range{std::max(extent.low, extent.high - 18), extent.high} : extent);
}

Axes axes_of(PictureBuilder& builder, const Plot& plot, const Box& box, const std::vector<Series>& all,
             const Direction& across, const Direction& up, const AxesStyle& style) {
  const Language& language = builder.scene.language;
  const Axis x = axis_of(range_of(builder, plot, all, across), plot.x, plot.x_axis, language);
  Axis y = axis_of(range_of(builder, plot, all, up), up.quantity, plot.y_axis, language);
  if (plot.traits().of_gap && plot.y_axis.log) y.scale = Scale::decades;
  if (plot.measures() && y.scale == Scale::radians && y.range.high - y.range.low < std::numbers::pi)
    y.scale = Scale::linear;
  Quantity shown = up.quantity;
  shown.degrees = shown.degrees || (y.in_radians && plot.y_axis.ticks == PlotAxis::Ticks::degrees);
  const bool several = std::ranges::count(plot.y, nullptr, &Quantity::compound) > 1;
  const std::string_view word = plot.traits().y_word;
  if (several || (!word.empty() && !shown.compound)) {
    const std::string unit = unit_of(shown, language);
    const std::string name = language.word(word.empty() ? shown.variable.family : word);
    y.name = unit.empty() ? name : name.empty() ? unit : fmt::format("{} ({})", name, unit);
  }
  // A name of the scene's own may have any unit, so the others' does not stand for it.
  if (std::ranges::any_of(plot.y, [&](const Quantity& one) {
        return one.variable.is_made_up && one.unit() != up.quantity.unit();
      })) {
    y.name = "";
    if (plot.y_axis.ticks == PlotAxis::Ticks::automatic && !plot.y_axis.log) y.scale = Scale::linear;
  }
  if (shown.compound && plot.y.size() > 1) y.name = "";
  return {builder, box, x, y, plot.label, style};
}

/// How a plot's values become pixels.
struct PlotPlane {
  Ruling ruling;
  bool log_x;
  bool log_y;
  bool wrap;
  /// A whole turn of each value that wraps, or else 0, and the middle of the turn that is shown.
  Point turns;
  Point center;

  /// Held within reach of the axes, since an expression can be of any size.
  [[nodiscard]] Point pixel_of(double x, double y) const {
    const Point at = ruling.at(placed_on_scale(log_x, x), placed_on_scale(log_y, y));
    if (!std::isfinite(at.x + at.y)) return {NAN, NAN};
    return wrap ? at : ruling.area.grown(2000).nearest_to(at);
  }

  [[nodiscard]] Curve wrapped_curve(const Curve& curve) const {
    const auto corner = [&](double side) {
      return ruling.at(center.x + side * turns.x, center.y + side * turns.y);
    };
    return wrapped(curve, corner(-0.5), corner(0.5) - corner(-0.5));
  }
};

PlotPlane plane_of(const Plot& plot, const Axes& axes) {
  return {axes.ruling(),
          plot.x_axis.log,
          plot.y_axis.log,
          plot.wrap,
          {plot.x_axis.log ? 0 : turn_of(plot, plot.x), plot.y_axis.log ? 0 : turn_of(plot, plot.y.front())},
          {plot.x_range.value_or(Range{}).at(0.5), plot.y_range.value_or(Range{}).at(0.5)}};
}

/// Leaves out the vertices that are not numbers, and breaks the line there.
void open_gaps(Curve& curve) {
  bool after_gap = false;
  for (Vertex& vertex : curve) vertex.jump = std::exchange(after_gap, std::isnan(vertex.at.x)) || vertex.jump;
  std::erase_if(curve, [](const Vertex& vertex) { return std::isnan(vertex.at.x); });
}

Curve joined_or_dotted(const std::vector<Datum>& points, const PlotPlane& plane, bool joined, bool merged) {
  Curve curve;
  // A motion that repeats puts hundreds of dots on one spot.
  std::set<long long> taken;
  for (const Datum& point : points) {
    const Vertex vertex{plane.pixel_of(point.x, point.y), point.clock, !joined || curve.empty()};
    if (!curve.empty() && curve.back().time != point.clock) taken.clear();
    if (!merged || (std::abs(vertex.at.y) < 1e15 && taken.insert(std::llround(4 * vertex.at.y)).second))
      curve.push_back(vertex);
  }
  open_gaps(curve);
  return plane.wrapped_curve(curve);
}

struct Gaps {
  bool in_x = false;
  bool in_y = false;
};

struct Traced {
  Gaps gaps;
  Curve curve;
};

/// Unless it is `bounded`, a curve is held near the axes.
Traced trace_series(const Context& context, const std::optional<SeriesCurve>& given, const Points& points,
                    const PlotPlane& plane, bool bounded, bool joined, bool merged) {
  if (!given) return {{}, joined_or_dotted(*points, plane, joined, merged)};
  const SeriesCurve& series = *given;
  Traced traced;
  const auto position = [&](double clock) {
    context.check();
    const double x = series.x(std::min(clock, series.span.high));
    const double y = series.y(std::min(clock, series.span.high));
    traced.gaps.in_x = traced.gaps.in_x || !std::isfinite(x);
    traced.gaps.in_y = traced.gaps.in_y || !std::isfinite(y);
    return bounded ? plane.ruling.at(x, placed_on_scale(plane.log_y, y)) : plane.pixel_of(x, y);
  };
  Curve curve = trace(position, series.span.low, series.span.high, 0.15, series.finest);
  // What is still long after all the halving is a leap, as of a tangent, and no line.
  for (std::size_t i = 1; !bounded && i < curve.size(); ++i) {
    if (curve[i].time - curve[i - 1].time < series.finest / 60 &&
        length(curve[i].at - curve[i - 1].at) > plane.ruling.area.height() / 2)
      curve[i].jump = true;
  }
  open_gaps(curve);
  traced.curve = plane.wrapped_curve(curve);
  return traced;
}
constexpr CachedFunction traced_series{"curve", keep::on_disk_if_slow, trace_series};

/// Notes where a curve leaves an automatic range, and returns whether it does.
bool note_spikes(const Plot& plot, const Axes& axes, const Series& series, const Curve& curve,
                 Direction& across, Direction& up) {
  const Box area = axes.area().grown(1e-3);
  bool found = false;
  const auto note = [&](Direction& direction, double clock) {
    const double value = placed_on(direction.axis, (series.curve.value().*direction.coordinate)(
                                                       std::min(clock, series.curve.value().span.high)));
    // The pole of an expression has no top.
    const Range& range = &direction == &up ? axes.y_range() : axes.x_range();
    if (!std::isfinite(value) ||
        ((series.look->x.compound || series.look->y.compound) && std::abs(range.share_of(value)) > 3))
      return;
    direction.held = direction.held.joined({value, value});
    found = true;
  };
  for (const auto& [at, time, jump] : curve) {
    if (!plot.x_range && !plot.against_time() && (at.x < area.left || at.x > area.right)) note(across, time);
    // A value that passes through zero has no bottom on a logarithmic axis.
    if (!plot.y_range && (at.y < area.top || (at.y > area.bottom && !plot.y_axis.log))) note(up, time);
  }
  return found;
}

}  // namespace

double placed_on(const PlotAxis& axis, double value) { return placed_on_scale(axis.log, value); }

Axis axis_of(const Range& range, const Quantity& quantity, const PlotAxis& wanted, const Language& language) {
  const bool in_radians = !quantity.degrees && !quantity.variable.degree_unit.empty();
  Quantity shown = quantity;
  shown.degrees = shown.degrees || (in_radians && wanted.ticks == PlotAxis::Ticks::degrees);
  return {
      range,     wanted.log ? Scale::logarithmic : scale_of(quantity), axis_name(shown, language), {}, wanted,
      in_radians};
}

Curve curve_through(const std::vector<Datum>& points, bool joined, const Plot& plot, const Axes& axes) {
  return joined_or_dotted(points, plane_of(plot, axes), joined, plot.traits().merges_dots);
}

/// Ranges come from samples, and tracing looks far more closely, so what it finds may widen them.
Traces traces_of(PictureBuilder& builder, const Plot& plot, const Box& box, const std::vector<Series>& all,
                 const AxesStyle& style) {
  Direction across{plot.x, plot.x_axis, plot.x_range, &SeriesCurve::x, &Datum::x};
  Direction up{plot.y.front(), plot.y_axis, plot.y_range, &SeriesCurve::y, &Datum::y};
  for (const Direction* direction : {&across, &up}) {
    if (direction->axis.log && !(direction == &up && plot.traits().of_gap))
      check_log_axis(builder, plot, all, *direction);
  }
  include_guides(plot, builder.scene, across.held, up.held);
  for (int widenings = 0;; ++widenings) {
    Traces traces{axes_of(builder, plot, box, all, across, up, style)};
    std::vector<decltype(traced_series)::Call> calls;
    for (const Series& series : all) {
      const bool bounded = !series.look->x.compound && !series.look->y.compound && !plot.x_axis.log &&
                           (!plot.y_axis.log || plot.traits().of_gap);
      calls.emplace_back(series.curve, series.points, plane_of(plot, traces.axes), bounded, !plot.has_dots(),
                         plot.traits().merges_dots);
    }
    const auto traced = traced_series.each(builder.context, "tracing", calls);
    bool outside = false;
    for (std::size_t i = 0; i < all.size(); ++i) {
      traces.curves.emplace_back(traced[i].value, &traced[i]->curve);
      if (all[i].curve)
        outside = note_spikes(plot, traces.axes, all[i], traced[i]->curve, across, up) || outside;
    }
    if (outside && widenings < 3 && !traces.axes.area().empty()) continue;
    for (std::size_t i = 0; i < all.size(); ++i) {
      const Plot::Series& look = *all[i].look;
      if (traced[i]->gaps.in_x || (traced[i]->gaps.in_y && !look.y.variable.needs_history))
        builder.parts.warnings.push_back(gap_warning(traced[i]->gaps.in_y ? look.y : look.x, look.where));
    }
    return traces;
  }
}

}  // namespace pendula
