#include <algorithm>

#include "elements/legend.hpp"
#include "picture/builder.hpp"

namespace pendula {
namespace {

constexpr double legend_size = 36;

PictureBuilder::Finish prepare_entry(const Element& element, std::size_t index, PictureBuilder& builder) {
  const double room = builder.safe_area().grown(-frame_margin * builder.unit).width();
  const Pendulum& pendulum = builder.scene.pendulums[index];
  const double radius = 9.5 * builder.unit;
  const bool family = pendulum.members.size() > 1;
  const std::size_t dots = std::min<std::size_t>(pendulum.members.size(), 7);
  std::vector<Color> colors;
  for (std::size_t i = 0; i < dots; ++i)
    colors.push_back(
        color_of(builder.scene, {index, family ? i * (pendulum.members.size() - 1) / (dots - 1) : 0}));
  const double swatch = radius * (static_cast<double>(dots) + 2.3);
  const Text label =
      pendulum.label.empty() ? Text{pendulum.name, Text::Form::plain, pendulum.where} : pendulum.label;
  const Lettering text = builder.letter(label, legend_size, room - swatch, 2 * legend_size * builder.unit);
  const Box extent{0, text.line_box().top, swatch + text.ink.width(), text.line_box().bottom};
  return [=, &element, &builder, request = builder.request_text(element, extent, extent)] {
    const Point at = builder.placement(request).origin;
    const SharedPath dot = shared(Path().circle({}, radius));
    DisplayList items;
    for (std::size_t i = 0; i < dots; ++i)
      items.push_back(
          {Figure{dot, at + Point{radius * static_cast<double>(i + 1), -0.27 * text.size}}, colors[i]});
    write(items, text, at + Point{swatch - text.ink.left, 0}, builder.scene.theme.ink);
    builder.add(element, {Depth::front, -1}, timed(builder.pendulum_schedule(index), still(items)));
  };
}

}  // namespace

PictureBuilder::Finish prepare(const std::vector<Instance<Legend>>& legends, PictureBuilder& builder) {
  std::vector<Instance<std::size_t>> entries;
  for (const Instance<Legend>& legend : legends) {
    for (const std::size_t& pendulum : legend.value.pendulums) entries.push_back({legend.element, pendulum});
  }
  return prepare_each(entries, [&](const Element& element, std::size_t pendulum) {
    return prepare_entry(element, pendulum, builder);
  });
}

}  // namespace pendula
