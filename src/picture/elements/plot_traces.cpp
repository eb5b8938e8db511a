#include "picture/elements/plot_traces.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "base/fingerprint.hpp"
#include "base/memo.hpp"
#include "picture/plot_data.hpp"
#include "picture/quantities.hpp"

namespace pendula {
namespace {

using Kind = Plot::Kind;

/// A whole turn in the quantity's unit if it wraps in this plot, or else 0.
double turn_of(const Plot& plot, const Quantity& quantity) {
  return !plot.wrap || !quantity.is_angle() ? 0 : quantity.degrees ? 360 : 2 * std::numbers::pi;
}

Range range_of(PictureBuilder& builder, const Plot& plot, const std::vector<Series>& all,
               std::function<double(double)> Series::*value, double turn, Range extent) {
  const double end = std::max(plot.sim_from, builder.motion.end());
  const int samples = static_cast<int>(
      std::clamp(end / builder.motion.step() / 4, 200.0, 2e5 / static_cast<double>(all.size()) + 1000));
  for (const Series& series : all) {
    const auto include = [&](Range more) { extent = extent.joined(more); };
    if (plot.kind != Kind::poincare) {
      include(*memoised(builder.context, "extent", fingerprint(series.key, value == &Series::x, samples),
                        [&] { return extent_of(series.*value, plot.sim_from, end, samples); }));
    }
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

Axes axes_of(PictureBuilder& builder, const Plot& plot, const Box& box, const std::vector<Series>& all,
             const Spikes& spikes) {
  const Language& language = builder.scene.language;
  const Range times{plot.sim_from, std::max(builder.motion.end(), plot.sim_from + 1e-3)};
  const Axis x{plot.x_range ? *plot.x_range
               : plot.against_time()
                   ? times
                   : range_of(builder, plot, all, &Series::x, turn_of(plot, plot.x), spikes.x),
               scale_of(plot.x), axis_name(plot.x, language)};
  const Quantity up = plot.y.front();
  Axis y{plot.y_range ? *plot.y_range : range_of(builder, plot, all, &Series::y, turn_of(plot, up), spikes.y),
         scale_of(up), axis_name(up, language)};
  if (plot.kind == Kind::separation) {
    y.scale = Scale::decades;
    if (plot.y_range) y.range = {std::log10(y.range.low), std::log10(y.range.high)};
  } else if (plot.y.size() > 1) {
    y.name = fmt::format("{} ({})", language.word(up.kind->family), unit_of(up, language));
  }
  return {builder, box, x, y, plot.label};
}

Curve curve_of(PictureBuilder& builder, const Plot& plot, const Axes& axes, const Series& series) {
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
  const Point turns{turn_of(plot, plot.x), turn_of(plot, plot.y.front())};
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
    if (!plot.x_range && !plot.against_time() && (at.x < area.left || at.x > area.right))
      note(spikes.x, series.x(time));
    // A separation that passes through zero has no bottom on its logarithmic axis.
    if (!plot.y_range && (at.y < area.top || (at.y > area.bottom && plot.kind != Kind::separation)))
      note(spikes.y, series.y(time));
  }
  return found;
}

}  // namespace

/// Ranges come from samples, and tracing looks far more closely, so what it finds may widen them.
Traces traces_of(PictureBuilder& builder, const Plot& plot, const Box& box, const std::vector<Series>& all) {
  Spikes spikes;
  for (int widenings = 0;; ++widenings) {
    Traces traces{axes_of(builder, plot, box, all, spikes)};
    traces.curves.resize(all.size());
    builder.context.for_each(all.size(), [&](std::size_t i) {
      traces.curves[i] =
          memoised(builder.context, "curve",
                   fingerprint(all[i].key, traces.axes.mapping(), plot.wrap, plot.x_range, plot.y_range),
                   [&] { return curve_of(builder, plot, traces.axes, all[i]); });
    });
    bool outside = false;
    for (std::size_t i = 0; i < all.size(); ++i)
      outside = note_spikes(plot, traces.axes, all[i], *traces.curves[i], spikes) || outside;
    if (!outside || widenings == 3 || traces.axes.area().empty()) return traces;
  }
}

}  // namespace pendula
