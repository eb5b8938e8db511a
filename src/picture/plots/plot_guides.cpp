#include "picture/plots/plot_guides.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "picture/plots/error_bars.hpp"
#include "picture/plots/plot_traces.hpp"
#include "picture/writing.hpp"

namespace pendula {
namespace {

/// The energy of a system of one coordinate over a plot's plane, in the units of its axes.
struct PhasePlane {
  const Plot& plot;
  const Energetics& energetics;

  [[nodiscard]] double coordinate(double x) const { return plot.x.degrees ? x * std::numbers::pi / 180 : x; }
  [[nodiscard]] double potential(double x) const {
    return energetics.energy(State{coordinate(x), 0}, 0).potential;
  }
  /// How far the separatrix is above the rest, or 0 if there is none.
  [[nodiscard]] double barrier() const {
    return energetics.turning_energy().value_or(energetics.resting_potential()) -
           energetics.resting_potential();
  }
  /// The value up the plot at which the kinetic energy is this.
  [[nodiscard]] double height(double kinetic, double x = 0) const {
    const double inertia =
        energetics.momenta({coordinate(x), 1}, 0)[0] - energetics.momenta({coordinate(x), 0}, 0)[0];
    return std::sqrt(2 * std::max(kinetic, 0.0) / inertia) * (!plot.y[0].is_rate() ? inertia
                                                              : plot.y[0].degrees  ? 180 / std::numbers::pi
                                                                                   : 1);
  }

  /// Both halves, each of which ends where it meets the axis.
  [[nodiscard]] Curve contour(double level, const Axes& axes) const {
    Curve curve;
    const int samples = 2 * static_cast<int>(axes.area().width()) + 2;
    for (const double side : {1, -1}) {
      bool was_inside = false;
      for (int i = 0; i <= samples; ++i) {
        const double x = axes.x_range().at(1.0 * i / samples);
        const double kinetic = level - potential(x);
        const bool inside = kinetic >= 0;
        if (i > 0 && inside != was_inside) {
          const double before = axes.x_range().at((i - 1.0) / samples);
          curve.push_back(
              {axes.at(std::lerp(x, before, kinetic / (kinetic - level + potential(before))), 0), 0, inside});
        }
        if (inside)
          curve.push_back(
              {axes.area().grown(100).nearest_to(axes.at(x, side * height(kinetic, x))), 0, i == 0});
        was_inside = inside;
      }
    }
    return curve;
  }
};

/// On a logarithmic axis, a bar that would reach zero stops after one decade.
Range placed_with_error(const PlotAxis& axis, double value, double error) {
  return {placed_on(axis, axis.log ? std::max(value - error, value / 10) : value - error),
          placed_on(axis, value + error)};
}

}  // namespace

DisplayList measured_points(const Plot& plot, const Axes& axes, double unit) {
  DisplayList items;
  const Plot::Measured& measured = plot.measured.value();
  for (const Plot::Measured::Row& row : measured.rows) {
    const Range across = placed_with_error(plot.x_axis, row.x, row.x_error);
    const Range up = placed_with_error(plot.y_axis, row.y, row.y_error);
    Box errors;
    errors.include(axes.at(across.low, up.low));
    errors.include(axes.at(across.high, up.high));
    const Point at = axes.at(placed_on(plot.x_axis, row.x), placed_on(plot.y_axis, row.y));
    if (axes.area().grown(1).holds(at))
      add_error_bars(items, at, errors, 1.3 * unit, measured.color, axes.area().grown(std::ceil(10 * unit)));
  }
  return items;
}

void include_guides(const Plot& plot, const Scene& scene, Range& across, Range& up) {
  for (const Plot::Measured::Row& row :
       plot.measured ? plot.measured->rows : std::vector<Plot::Measured::Row>()) {
    across = across.joined(placed_with_error(plot.x_axis, row.x, row.x_error));
    up = up.joined(placed_with_error(plot.y_axis, row.y, row.y_error));
  }
  for (const Plot::Line& line : plot.lines) {
    Range& range = line.upright ? across : up;
    const double value = placed_on(line.upright ? plot.x_axis : plot.y_axis, line.value);
    range = range.joined({value, value});
  }
  if (!plot.separatrix) return;
  const PhasePlane plane{plot, *scene.member(plot.of[0]).system->energetics()};
  const double half_turn = (plot.x.degrees ? 180 : std::numbers::pi) * (1 + 1e-9);
  const double top = plane.height(plane.barrier());
  across = across.joined({-half_turn, half_turn});
  up = up.joined({-top, top});
}

DisplayList contours_of(const Plot& plot, const Axes& axes, PictureBuilder& builder) {
  DisplayList items;
  if (plot.contours == 0 && !plot.separatrix) return items;
  const PhasePlane plane{plot, *builder.scene.member(plot.of[0]).system->energetics()};
  const Theme& theme = builder.scene.theme;
  // They are evenly spaced where they cross straight down, and none crowds the separatrix.
  const double top = axes.y_range().magnitude() / plane.height(1);
  const double parting = std::sqrt(plane.barrier());
  const double rough = top / (plot.contours + 0.5);
  const double spacing = plot.separatrix && parting >= rough ? parting / std::round(parting / rough) : rough;
  for (int i = 1; i <= plot.contours; ++i) {
    if (plot.separatrix && std::abs(i * spacing - parting) < 1e-9 * parting) continue;
    items.push_back(
        still_line(plane.contour(plane.energetics.resting_potential() + std::pow(i * spacing, 2), axes),
                   Dash::solid, 1.6 * builder.unit, theme.ink.faded(0.3), axes.area()));
  }
  if (plot.separatrix)
    items.push_back(still_line(plane.contour(plane.energetics.turning_energy().value(), axes), Dash::dashed,
                               2.4 * builder.unit, theme.ink.faded(0.85), axes.area()));
  return items;
}

DisplayList reference_lines(const Plot& plot, const Axes& axes, PictureBuilder& builder) {
  DisplayList items;
  const Box& area = axes.area();
  const double gap = 10 * builder.unit;
  std::vector<Box> labels;
  for (const Plot::Line& line : plot.lines) {
    const double value = placed_on(line.upright ? plot.x_axis : plot.y_axis, line.value);
    const Point from =
        line.upright ? Point{axes.at(value, 0).x, area.top} : Point{area.left, axes.at(0, value).y};
    if (!area.grown(0.5).holds(from)) {
      builder.warn(
          line.where,
          fmt::format("this line is at {:g}, which is outside its plot, so it is never shown", line.value));
      continue;
    }
    const Point to = line.upright ? Point{from.x, area.bottom} : Point{area.right, from.y};
    items.push_back(still_line({{from, 0, true}, {to}}, line.dash,
                               (line.dash == Dash::dotted ? 3.5 : 2) * builder.unit, line.color.faded(0.7)));
    const Lettering text =
        builder.letter(line.label, tick_size * axes.text_scale(), area.width() / 2, area.height() / 4);
    if (text.glyphs.empty()) continue;
    // At the top of an upright line or the right of a level one, on whichever side has room, and past other
    // labels.
    const bool flipped = line.upright ? from.x + gap + text.ink.width() > area.right
                                      : to.y - gap - text.line_box().height() < area.top;
    Point origin =
        line.upright
            ? aligned(text, from + Point{flipped ? -gap : gap, gap / 2}, {flipped ? 1.0 : 0.0, 0})
            : aligned(text, to + Point{-gap, flipped ? gap / 2 : -gap / 2}, {1, flipped ? 0.0 : 1.0});
    const auto meets = [&](const Box& other) {
      return !text.line_box().moved(origin).grown(gap / 2).within(other).empty();
    };
    while (std::ranges::any_of(labels, meets))
      origin = origin + (line.upright ? Point{0, gap} : Point{-gap, 0});
    labels.push_back(text.line_box().moved(origin));
    if (labels.back().within(area.grown(gap)) != labels.back())
      builder.warn(line.where, "its plot has no room for this line's label");
    write(items, text, origin, line.color);
  }
  return items;
}

Curve with_dashes(const Curve& curve, Dash dash, double width) {
  const double size = std::max(width, 0.5);
  return dash == Dash::solid    ? curve
         : dash == Dash::dashed ? dashed(curve, 3 * size, 3.5 * size)
                                : dashed(curve, 0.01, 2.4 * size);
}

Item still_line(const Curve& curve, Dash dash, double width, const Color& color, const Box& clip) {
  return {Ribbon{std::make_shared<const Curve>(with_dashes(curve, dash, width)), {}, width, 1}, color, clip};
}

}  // namespace pendula
