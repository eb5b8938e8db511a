#include "elements/shape.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace pendula {

void ShapeKeys::read_subject(const Table& table, const Scene& scene, Shape& shape) const {
  const std::vector<Instance<Panel>> panels = scene.all<Panel>();
  if (const auto number = table.given(panel)) {
    if (*number > std::ssize(panels))
      table.fail(panel,
                 fmt::format("is {}, but the scene has {}", *number, counted(std::ssize(panels), "panel")));
    shape.panel = *number - 1;
    shape.in_metres = true;
  }
  if (!table.given(of)) return;
  const MemberId member = read_member(table, of, scene);
  const Pendulum& pendulum = scene.pendulums[member.pendulum];
  const auto bobs = static_cast<int>(pendulum.bob_count());
  shape.bob = {member,
               static_cast<std::size_t>(table.given(bob, {Bounds{1, 1.0 * bobs}}).value_or(bobs) - 1)};
  const auto shows = [&](const Instance<Panel>& one) {
    return std::ranges::count(one.value.pendulums, member.pendulum) > 0;
  };
  if (!shape.panel) shape.panel = std::ranges::find_if(panels, shows) - panels.begin();
  if (*shape.panel == panels.size() || !shows(panels[*shape.panel]))
    table.fail(of, fmt::format("is \"{}\", which {}", pendulum.name,
                               pendulum.visible ? "is not in that panel" : "has visible = false"));
}

Shape ShapeKeys::read(const Table& table, const Scene& scene) const {
  Shape shape{.kind = table[kind],
              .width = table[width],
              .dashed = table[dashed],
              .color = table.given(color).value_or(scene.theme.ink),
              .label = label.read(table, style.read(table, scene.video)),
              .size = table[size]};
  read_subject(table, scene, shape);
  const auto point = [&](const Key<Vec2>& key) {
    if (!shape.bob) table.require(key);
    return table.given(key, {shape.in_metres ? any_value : any_share});
  };
  const bool centered = shape.kind == Shape::Kind::ring || (shape.encloses() && shape.bob);
  if (!centered) shape.start = point(start);
  shape.end = point(shape.kind == Shape::Kind::ring ? center : end);
  if (centered) shape.radius = table.given(radius);
  if (shape.encloses()) shape.fill = table.given(fill);
  if (shape.start && shape.start == shape.end) table.fail(end, "must differ from 'start'");
  if (shape.width == 0 && !shape.fill)
    table.fail(width, "must be positive, unless a box or ring has a 'fill'");
  table.warn_if_idle(shape.label.empty(), {size, style.weight, style.italic, style.outline, style.plate},
                     "it has no label");
  return shape;
}

}  // namespace pendula
