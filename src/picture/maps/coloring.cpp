#include "picture/maps/coloring.hpp"
#include <fmt/format.h>
#include <cmath>
#include <numbers>
#include "picture/quantities.hpp"
#include "picture/writing.hpp"

namespace pendula {

using std::numbers::pi;

MapColoring::MapColoring(const PictureBuilder& builder, const Map& map, const StartGrid& grid)
    : blank_(to_pixel(builder.scene.theme.ink.faded(0.05))) {
  const System& system = *builder.scene.member(grid.of).system;
  const Language& language = builder.scene.language;
  const MapKind& kind = grid.kind();
  const MapScale scale = kind.scale(system, builder.motion.end());
  of_angles_ = scale.angle.has_value();
  bar_ = scale.angle ? Axis{scale.range, Scale::radians, axis_name(*scale.angle, language)}
                     : Axis{scale.range, Scale::decades,
                            fmt::format("{} ({})", language.word(scale.word), language.unit(scale.unit))};
  // Times are written in full, not as powers of ten.
  if (kind.times_flips()) {
    for (int decade = static_cast<int>(std::floor(bar_.range.low)); decade <= bar_.range.high; ++decade) {
      for (const double factor : {1, 2, 5}) {
        const double value = decade + std::log10(factor);
        if (value < bar_.range.low || value > bar_.range.high + 1e-9 ||
            (factor > 1 && bar_.range.high - bar_.range.low > 3))
          continue;
        bar_.own_ticks.push_back({value, decimal(std::pow(10, value), std::max(0, -decade))});
      }
    }
  }
  const bool shaded = of_angles_ && system.coordinate_count() > 1;
  key_ = Image({shaded ? 32 : 1, 256});
  for (int y = 0; y < key_.size.height; ++y) {
    for (int x = 0; x < key_.size.width; ++x) {
      const double share = 1 - y / 255.0;
      const Color color = !map.colormap
                              ? from_oklch(shaded ? 0.36 + 0.52 * x / 31 : 0.72, 0.15, 85 + 360 * share)
                          : shaded ? color_between({}, map.colormap->at(share), 0.72 + 0.28 * x / 31)
                                   : map.colormap->at(kind.times_flips() ? 1 - 0.92 * share : share);
      key_.row(y)[x] = to_pixel(color);
    }
  }
}

Pixel MapColoring::pixel(const double* values, std::size_t count) const {
  if (std::isinf(values[0])) return blank_;
  const double along = of_angles_ ? std::remainder(values[count - 1], 2 * pi) : std::log10(values[0]);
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
