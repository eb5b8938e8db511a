#include "picture/maps/coloring.hpp"
#include <fmt/format.h>
#include <cmath>
#include <numbers>
#include "analysis/grid_sample.hpp"
#include "motion/grid_motion.hpp"
#include "picture/quantities.hpp"
#include "picture/writing.hpp"

namespace pendula {

using std::numbers::pi;

namespace {

using Form = MapScale::Form;

Axis bar_axis(const PictureBuilder& builder, const Map& map, const StartGrid& grid, const MapScale& scale) {
  const Language& language = builder.scene.language;
  Axis axis{scale.range, scale.form == Form::angle       ? Scale::radians
                         : scale.form == Form::logarithm ? Scale::decades
                                                         : Scale::linear};
  if (scale.quantity) axis.name = axis_name(*scale.quantity, language);
  if (!scale.word.empty())
    axis.name = fmt::format("{} ({})", language.word(scale.word), language.unit(scale.unit));
  if (scale.form == Form::linear)
    axis.range = map.color_range ? *map.color_range
                                 : range_of_values(builder.context, stepping_of(builder.motion, grid), grid,
                                                   builder.motion.end());
  for (std::size_t i = 1; i <= grid.points.size(); ++i)
    axis.own_ticks.push_back({static_cast<double>(i), std::to_string(i)});
  if (!grid.kind().times_a_moment()) return axis;
  // Times are written in full, not as powers of ten.
  for (int decade = static_cast<int>(std::floor(axis.range.low)); decade <= axis.range.high; ++decade) {
    for (const double factor : {1, 2, 5}) {
      const double value = decade + std::log10(factor);
      if (value < axis.range.low || value > axis.range.high + 1e-9 || (factor > 1 && axis.range.width() > 3))
        continue;
      axis.own_ticks.push_back({value, decimal(std::pow(10, value), std::max(0, -decade))});
    }
  }
  return axis;
}

/// For the one of `count` points that lies at a share of the bar.
Color choice_color(const Map& map, const Theme& theme, std::size_t count, double share) {
  const std::size_t choice =
      std::min(static_cast<std::size_t>(share * static_cast<double>(count)), count - 1);
  return map.colormap ? map.colormap->at(static_cast<double>(choice) / static_cast<double>(count - 1))
                      : theme.color(choice);
}

}  // namespace

MapColoring::MapColoring(const PictureBuilder& builder, const Map& map, const StartGrid& grid)
    : blank_(to_pixel(builder.scene.theme.ink.faded(0.05))) {
  const MapScale scale = grid.kind().scale(grid, builder.motion.end());
  form_ = scale.form;
  bar_ = bar_axis(builder, map, grid, scale);
  const bool shaded = form_ == Form::angle && grid.system->coordinate_count() > 1;
  key_ = Image({shaded ? 32 : 1, 256});
  for (int y = 0; y < key_.size.height; ++y) {
    for (int x = 0; x < key_.size.width; ++x) {
      const double share = 1 - y / 255.0;
      const Color color =
          form_ == Form::choice ? choice_color(map, builder.scene.theme, grid.points.size(), share)
          : !map.colormap       ? from_oklch(shaded ? 0.36 + 0.52 * x / 31 : 0.72, 0.15, 85 + 360 * share)
          : shaded              ? color_between({}, map.colormap->at(share), 0.72 + 0.28 * x / 31)
                                : map.colormap->at(grid.kind().times_a_moment() ? 1 - 0.92 * share : share);
      key_.row(y)[x] = to_pixel(color);
    }
  }
}

Pixel MapColoring::pixel(const double* values, std::size_t count) const {
  if (!std::isfinite(values[0])) return blank_;
  const double along = form_ == Form::angle       ? std::remainder(values[count - 1], 2 * pi)
                       : form_ == Form::logarithm ? std::log10(values[0])
                                                  : values[0];
  const double across = key_.size.width > 1 ? std::abs(std::remainder(values[0], 2 * pi)) / pi : 0;
  return key_.row(static_cast<int>(
      to_level(1 - bar_.range.share_of(along))))[std::lround(across * (key_.size.width - 1))];
}

DisplayList MapColoring::bar(PictureBuilder& builder, const Axes& axes, double right) const {
  const double unit = builder.unit * axes.text_scale();
  const Box& area = axes.area();
  const Box bar = Box{area.right + 30 * unit, area.top, area.right + 58 * unit, area.bottom}.rounded();
  DisplayList items{{Bitmap{std::make_shared<const Image>(key_), bar}}};
  const Axis& axis = bar_;
  const Theme& theme = builder.scene.theme;
  for (const Tick& tick :
       axis.own_ticks.empty() ? ticks(axis.range, axis.scale, bar.height() / (70 * unit)) : axis.own_ticks) {
    const Lettering text =
        builder.letter(builder.scene.language.number(tick.label), tick_size * axes.text_scale());
    const double level = bar.bottom - axis.range.share_of(tick.value) * bar.height();
    write(items, text, aligned(text, {bar.right + 10 * unit, level + 2 * unit}, {0, 0.5}), theme.faint_ink);
  }
  const Lettering name =
      builder.letter(axis.name, axis_name_size * axes.text_scale(), right - axes.note_area().left);
  const double center = std::min(bar.center().x, right - name.ink.width() / 2);
  write(items, name, aligned(name, {center, axes.note_area().center().y}, middle), theme.ink);
  return items;
}

}  // namespace pendula
