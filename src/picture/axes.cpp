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
  const double size = extent.magnitude();
  // A value that only wobbles by numerical error is shown as the constant that it is.
  const double spare = extent.varies(size) ? extent.width() / 16 : size > 0 ? size / 2 : 1;
  return {extent.low - spare, extent.high + spare};
}

Axes::Axes(PictureBuilder& builder, const Box& box, Axis x, Axis y, const Text& label, const AxesStyle& style)
    : x_(std::move(x)),
      y_(std::move(y)),
      text_scale_(text_scale_in(box, builder.unit)),
      unit_(builder.unit * text_scale_),
      thickness_(std::max(1.0, std::round(2 * builder.unit))),
      right_(box.right) {
  const Theme& theme = builder.scene.theme;
  const double unit = unit_;
  if (style.plot != nullptr) {
    x_.range = builder.eased(*style.plot, "x", x_.range);
    y_.range = builder.eased(*style.plot, "y", y_.range);
  }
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
  // Its margin would otherwise jump with the widest number.
  if (style.plot != nullptr) area_ = builder.eased(*style.plot, "area", area_);
  area_ = area_.rounded();
  const double most_width =
      x_.own_ticks.empty() ? INFINITY : 0.92 * area_.width() / static_cast<double>(x_.own_ticks.size());
  Numbers across(builder, x_, area_.width() / (105 * unit), tick_size * text_scale_, most_width);
  if (across.widest > 85 * unit)
    across = Numbers(builder, x_, area_.width() / (1.4 * across.widest), tick_size * text_scale_, most_width);

  for (std::size_t i = 0; i < up.ticks.size(); ++i) marks_.push_back({true, up.ticks[i], up.texts[i]});
  for (std::size_t i = 0; i < across.ticks.size(); ++i)
    marks_.push_back({false, across.ticks[i], across.texts[i]});
  Path lines = lines_round(area_);
  Path grid;
  for (const Mark& mark : marks_)
    add_mark(mark, {area_, x_.range, y_.range}, theme.faint_ink, items_, lines, grid);
  if (style.grid) items_.push_back(filled(grid, theme.ink.faded(0.11)));
  items_.push_back(filled(lines, theme.rod));

  const Lettering x_name = name_of(builder, x_, axis_name_size * text_scale_, area_.width());
  write(names_, x_name,
        aligned(x_name, {area_.center().x, area_.bottom + 1.6 * tick_size * unit + 0.75 * name_height},
                {0.5, 1}),
        theme.ink);
  const Lettering y_name = name_of(builder, y_, axis_name_size * text_scale_, area_.width());
  const double name_left = std::max(box.left, area_.left - 40 * unit);
  note_area_ = {name_left + y_name.ink.width() + 30 * unit, area_.top - name_height, area_.right,
                area_.top - 16 * unit};
  write(names_, y_name, aligned(y_name, {name_left, note_area_.center().y}, {0, 0.5}), theme.ink);
  legend_area_ = {box.left, note_area_.top - style.legend_height, box.right, note_area_.top};
  const double half = heading.ink.width() / 2;
  const double heading_x = std::max(box.left + half, std::min(area_.center().x, box.right - half));
  write(names_, heading, aligned(heading, {heading_x, legend_area_.top - heading_height}, {0.5, 0}),
        theme.ink);
  items_.insert(items_.end(), names_.begin(), names_.end());
}

Path Axes::lines_round(const Box& area) const {
  return Path()
      .rectangle({area.left - thickness_, area.top, area.left, area.bottom + thickness_})
      .rectangle({area.left, area.bottom, area.right, area.bottom + thickness_});
}

void Axes::add_mark(const Mark& mark, const Ruling& ruling, const Color& ink, DisplayList& texts, Path& lines,
                    Path& grid) const {
  const Box& area = ruling.area;
  const Lettering& text = mark.text;
  const Point at = ruling.at(mark.tick.value, mark.tick.value);
  const double reach = std::round(7 * unit_) + thickness_;
  if (mark.upward) {
    const double top =
        std::clamp(std::round(at.y - thickness_ / 2), area.top, std::max(area.top, area.bottom));
    lines.rectangle({area.left - reach, top, area.left - thickness_, top + thickness_});
    grid.rectangle({area.left, top, area.right, top + thickness_});
    return write(texts, text, aligned(text, {area.left - 14 * unit_, at.y + 2 * unit_}, {1, 0.5}), ink);
  }
  if (x_.own_ticks.empty()) {
    const double left = std::round(at.x - thickness_ / 2);
    lines.rectangle({left, area.bottom + thickness_, left + thickness_, area.bottom + reach});
    grid.rectangle({left, area.top, left + thickness_, area.bottom});
  }
  const double center = std::min(at.x, right_ - text.ink.width() / 2);
  write(texts, text, {center - text.ink.center().x, area.bottom + 1.35 * tick_size * unit_}, ink);
}

}  // namespace pendula
