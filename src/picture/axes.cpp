#include "picture/axes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "base/error.hpp"

namespace pendula {
namespace {

std::vector<Tick> ticks_of(const Axis& axis, double most) {
  using Ticks = PlotAxis::Ticks;
  const PlotAxis& wanted = axis.wanted;
  if (!axis.own_ticks.empty() || wanted.ticks == Ticks::none) return axis.own_ticks;
  const Scale scale = wanted.log || wanted.ticks == Ticks::automatic ? axis.scale
                      : wanted.ticks == Ticks::pi                    ? Scale::radians
                      : wanted.ticks == Ticks::degrees               ? Scale::degrees
                                                                     : Scale::linear;
  const double factor = wanted.ticks == Ticks::degrees && axis.in_radians ? 180 / std::numbers::pi : 1;
  const Range range{factor * axis.range.low, factor * axis.range.high};
  std::vector<double> values = wanted.values;
  if (wanted.step) {
    const double first = std::ceil(range.low / *wanted.step - 1e-9);
    const double count = std::floor(range.high / *wanted.step + 1e-9) - first + 1;
    if (count > 100)
      throw InputError(
          wanted.where,
          fmt::format("a 'step' of {:g} gives {:.0f} ticks, and the limit is 100", *wanted.step, count),
          "make it longer");
    for (int k = 0; k < count; ++k) values.push_back((first + k) * *wanted.step + 0.0);
  }
  std::vector<Tick> found = values.empty() && !wanted.step ? ticks(range, scale, most) : std::vector<Tick>{};
  for (const double value : values) {
    const Tick tick = tick_at(value, scale);
    if (std::abs(range.share_of(tick.value) - 0.5) <= 0.5 + 1e-9) found.push_back(tick);
  }
  for (Tick& tick : found) tick.value /= factor;
  return found;
}

/// As the scene names it, or else as its quantity does.
Lettering name_of(PictureBuilder& builder, const Axis& axis, double size, double width) {
  return axis.wanted.label.empty()
             ? builder.letter(axis.name, size, width)
             : builder.letter(axis.wanted.label, size, width, 1.45 * size * builder.unit);
}

struct Numbers {
  std::vector<Tick> ticks;
  std::vector<Lettering> texts;
  double widest = 0;

  Numbers(PictureBuilder& builder, const Axis& axis, double most, double size, double width)
      : ticks(ticks_of(axis, most)) {
    for (const Tick& tick : ticks) {
      texts.push_back(builder.letter(
          axis.own_ticks.empty() ? builder.scene.language.number(tick.label) : tick.label, size, width));
      widest = std::max(widest, texts.back().ink.width());
    }
  }
};

}  // namespace

double text_scale_in(const Box& box, double unit) {
  return std::clamp(std::min(box.width() / 480, box.height() / 280) / unit, 0.05, 1.0);
}

Range padded(const Range& extent) {
  const double size = std::max(std::abs(extent.low), std::abs(extent.high));
  // A value that only wobbles by numerical error is shown as the constant that it is.
  const double spare = extent.high - extent.low > 1e-4 * size ? (extent.high - extent.low) / 16
                       : size > 0                             ? size / 2
                                                              : 1;
  return {extent.low - spare, extent.high + spare};
}

Axes::Axes(PictureBuilder& builder, const Box& box, Axis x, Axis y, const Text& label, const AxesStyle& style)
    : x_(std::move(x)), y_(std::move(y)), text_scale_(text_scale_in(box, builder.unit)) {
  const Theme& theme = builder.scene.theme;
  const double unit = builder.unit * text_scale_;
  const Lettering heading = builder.letter(label, 36 * text_scale_, box.width(), 90 * unit);
  const double heading_height = label.empty() ? 0 : heading.line_box().height() + 10 * unit;
  const double name_height = 1.6 * axis_name_size * unit;
  area_ = {box.left, box.top + heading_height + style.legend_height + name_height, box.right,
           box.bottom - 1.6 * tick_size * unit - (x_.name.empty() ? 0 : 0.75 * name_height)};
  const Numbers up(builder, y_, area_.height() / (62 * unit), tick_size * text_scale_, box.width() / 3);
  // One margin for most plots, so that those above one another line up.
  area_.left += std::max(up.widest, 66 * unit) + 14 * unit;
  area_.right -= std::max(style.right_margin, 26.0) * unit;
  if (style.aspect) {
    const Point size{std::min(area_.width(), area_.height() * *style.aspect),
                     std::min(area_.height(), area_.width() / *style.aspect)};
    area_ = Box{0, 0, size.x, size.y}.moved(area_.center() - 0.5 * size);
  }
  area_ = area_.rounded();
  const double most_width =
      x_.own_ticks.empty() ? INFINITY : 0.92 * area_.width() / static_cast<double>(x_.own_ticks.size());
  Numbers across(builder, x_, area_.width() / (105 * unit), tick_size * text_scale_, most_width);
  if (across.widest > 85 * unit)
    across = Numbers(builder, x_, area_.width() / (1.4 * across.widest), tick_size * text_scale_, most_width);

  // Lines are whole pixels wide and lie on the pixel grid, so they are crisp and equally strong.
  const double thickness = std::max(1.0, std::round(2 * builder.unit));
  const auto snapped = [&](double at) { return std::round(at - thickness / 2); };
  Path lines;
  Path grid;
  lines.rectangle({area_.left - thickness, area_.top, area_.left, area_.bottom + thickness});
  lines.rectangle({area_.left, area_.bottom, area_.right, area_.bottom + thickness});
  const double mark = std::round(7 * unit) + thickness;
  for (std::size_t i = 0; i < up.ticks.size(); ++i) {
    const double level = at(x_.range.low, up.ticks[i].value).y;
    const double top = std::clamp(snapped(level), area_.top, std::max(area_.top, area_.bottom));
    lines.rectangle({area_.left - mark, top, area_.left - thickness, top + thickness});
    grid.rectangle({area_.left, top, area_.right, top + thickness});
    write(items_, up.texts[i], aligned(up.texts[i], {area_.left - 14 * unit, level + 2 * unit}, {1, 0.5}),
          theme.faint_ink);
  }
  for (std::size_t i = 0; i < across.ticks.size(); ++i) {
    const double place = at(across.ticks[i].value, y_.range.low).x;
    if (x_.own_ticks.empty()) {
      lines.rectangle(
          {snapped(place), area_.bottom + thickness, snapped(place) + thickness, area_.bottom + mark});
      grid.rectangle({snapped(place), area_.top, snapped(place) + thickness, area_.bottom});
    }
    const Lettering& text = across.texts[i];
    const double center = std::min(place, box.right - text.ink.width() / 2);
    write(items_, text, {center - text.ink.center().x, area_.bottom + 1.35 * tick_size * unit},
          theme.faint_ink);
  }
  if (style.grid) items_.push_back(filled(grid, theme.ink.faded(0.11)));
  items_.push_back(filled(lines, theme.rod));

  const Lettering x_name = name_of(builder, x_, axis_name_size * text_scale_, area_.width());
  write(items_, x_name,
        aligned(x_name, {area_.center().x, area_.bottom + 1.6 * tick_size * unit + 0.75 * name_height},
                {0.5, 1}),
        theme.ink);
  const Lettering y_name = name_of(builder, y_, axis_name_size * text_scale_, area_.width());
  const double name_left = std::max(box.left, area_.left - 40 * unit);
  note_area_ = {name_left + y_name.ink.width() + 30 * unit, area_.top - name_height, area_.right,
                area_.top - 16 * unit};
  write(items_, y_name, aligned(y_name, {name_left, note_area_.center().y}, {0, 0.5}), theme.ink);
  legend_area_ = {box.left, note_area_.top - style.legend_height, box.right, note_area_.top};
  const double half = heading.ink.width() / 2;
  const double heading_x = std::max(box.left + half, std::min(area_.center().x, box.right - half));
  write(items_, heading, aligned(heading, {heading_x, legend_area_.top - heading_height}, {0.5, 0}),
        theme.ink);
}

}  // namespace pendula
