#include <cmath>

#include "cache/cached_function.hpp"
#include "elements/backdrop.hpp"
#include "keys/common_keys.hpp"
#include "picture/builder.hpp"

namespace pendula {

namespace {

std::vector<Color> find_stops(const Context& /*context*/, const std::vector<Color>& colors) {
  std::vector<Color> stops(std::max<std::size_t>(16 * (colors.size() - 1), 1) + 1);
  for (std::size_t i = 0; i < stops.size(); ++i)
    stops[i] = color_along(colors, static_cast<double>(i) / static_cast<double>(stops.size() - 1));
  return stops;
}
/// The rasteriser knows a wash by the address of these, and so draws it only once while something else is
/// animated.
constexpr CachedFunction gradient_stops{"gradient", keep::in_memory, find_stops};

Wash wash_of(const Backdrop& backdrop, const Box& frame, const Context& context) {
  const double angle = backdrop.angle.value_or(0) * radians_per_degree;
  const Point way{std::sin(angle), std::cos(angle)};
  // Its ends just touch two corners.
  const double half =
      backdrop.angle ? (std::abs(way.x) * frame.width() + std::abs(way.y) * frame.height()) / 2 : 0;
  return {gradient_stops(context, backdrop.colors).value, frame.center() - half * way,
          frame.center() + half * way, backdrop.vignette};
}

/// Lines of whole pixels through the middle and at each `spacing` from it.
Path grid_lines(const Box& frame, double spacing, double thickness) {
  Path lines;
  const int count = static_cast<int>(std::max(frame.width(), frame.height()) / 2 / spacing);
  for (int i = -count; i <= count; ++i) {
    const double x = std::round(frame.center().x + i * spacing - thickness / 2);
    const double y = std::round(frame.center().y + i * spacing - thickness / 2);
    lines.rectangle({x, frame.top, x + thickness, frame.bottom})
        .rectangle({frame.left, y, frame.right, y + thickness});
  }
  return lines;
}

}  // namespace

PictureBuilder::Finish prepare(const std::vector<Instance<Backdrop>>& backdrops, PictureBuilder& builder) {
  return prepare_each(backdrops, [&](const Element& element, const Backdrop& backdrop) {
    return [&] {
      // A see-through video is to be laid over something else.
      if (builder.scene.video.background.alpha < 1) return;
      DisplayList items{{wash_of(backdrop, builder.frame(), builder.context)}};
      if (backdrop.grid > 0) {
        const double thickness = std::max(1.0, std::round(2 * builder.unit));
        items.push_back(
            filled(grid_lines(builder.frame(), std::max(backdrop.grid * builder.unit, 2.0), thickness),
                   backdrop.grid_color.faded(std::min(2 * builder.unit, 1.0))));
      }
      builder.add(element, {Depth::behind - 2}, timed(builder.schedule(element), still(items)));
    };
  });
}

}  // namespace pendula
