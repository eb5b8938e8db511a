#include "elements/color_bar.hpp"
#include <fmt/format.h>
#include "picture/axes.hpp"
#include "picture/builder.hpp"
#include "picture/quantities.hpp"
#include "picture/trails/trail_colors.hpp"
#include "picture/writing.hpp"

namespace pendula {

namespace {

/// Of as many round values as there is room for.
std::vector<std::pair<Tick, Lettering>> bar_numbers(PictureBuilder& builder, const Range& range, Scale scale,
                                                    double width) {
  std::vector<std::pair<Tick, Lettering>> numbers;
  double widest = 0;
  for (const Tick& tick : ticks(range, scale, width / (80 * builder.unit))) {
    numbers.emplace_back(tick, builder.letter(builder.scene.language.number(tick.label), tick_size));
    widest = std::max(widest, numbers.back().second.ink.width());
  }
  double free_from = -INFINITY;
  std::vector<std::pair<Tick, Lettering>> kept;
  for (auto& number : numbers) {
    const double x = range.share_of(number.first.value) * width;
    if (x < free_from) continue;
    free_from = x + widest + 16 * builder.unit;
    kept.push_back(std::move(number));
  }
  return kept;
}

PictureBuilder::Finish prepare_color_bar(const Element& element, const ColorBar& bar,
                                         PictureBuilder& builder) {
  if (!bar.pendulum) return [] {};
  const Scene& scene = builder.scene;
  const double unit = builder.unit;
  const Pendulum& pendulum = scene.pendulums[*bar.pendulum];
  const auto& quantity = pendulum.trail.coloring.value().quantity;
  const Range range = trail_color_range(builder, pendulum);
  const RibbonColors colors = trail_palette(builder, pendulum, range);
  Image strip({static_cast<int>(colors.palette.size()), 1}, 0);
  std::ranges::copy(colors.palette, strip.pixels.begin());
  if (!quantity) std::ranges::reverse(strip.pixels);

  const Text usual{quantity ? axis_name(*quantity, scene.language)
                            : fmt::format("{} ({})", scene.language.word("age"), scene.language.unit("s"))};
  const double room = builder.safe_area().grown(-frame_margin * unit).width();
  const Lettering name = builder.letter(bar.label.empty() ? usual : bar.label, 34, 0.4 * room, 70 * unit);
  const double left = name.ink.width() + 30 * unit;
  const Box box{left, -11 * unit, left + std::min(420 * unit, 0.5 * room), 11 * unit};
  const auto numbers =
      bar_numbers(builder, range, quantity ? scale_of(*quantity) : Scale::linear, box.width());
  double right = box.right + 20 * unit;
  for (const auto& [tick, text] : numbers)
    right = std::max(right, box.left + range.share_of(tick.value) * box.width() + text.ink.width() / 2);
  const Box extent{0, std::min(box.top, -name.line_box().height() / 2), right,
                   box.bottom + 1.4 * tick_size * unit};

  return [=, &element, &builder, request = builder.request_text(element, extent, extent)] {
    const Theme& theme = builder.scene.theme;
    const Point at = builder.placement(request).origin;
    const Box placed = box.moved(at).rounded();
    DisplayList items{{Bitmap{std::make_shared<const Image>(strip), placed}}};
    write(items, name, aligned(name, at, {0, 0.5}), theme.ink);
    for (const auto& [tick, text] : numbers) {
      const double x = placed.left + range.share_of(tick.value) * placed.width();
      items.push_back(filled(Path().rectangle({x - unit, placed.bottom, x + unit, placed.bottom + 6 * unit}),
                             theme.faint_ink));
      write(items, text, {x - text.ink.center().x, placed.bottom + 1.25 * tick_size * unit}, theme.faint_ink);
    }
    builder.add(element, {Depth::front, -1}, timed(builder.schedule(element), still(items)));
  };
}

}  // namespace

PictureBuilder::Finish prepare(const std::vector<Instance<ColorBar>>& bars, PictureBuilder& builder) {
  return prepare_each(bars, [&](const Element& element, const ColorBar& bar) {
    return prepare_color_bar(element, bar, builder);
  });
}

}  // namespace pendula
