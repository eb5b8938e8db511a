#include <algorithm>
#include <cmath>
#include <numbers>

#include "picture/builder.hpp"
#include "picture/elements/panel_parts.hpp"
#include "scene/elements/spring.hpp"

namespace pendula {
namespace {

/// A helix seen from a little to one side, with straight leads.
Path coil(Point from, Point to, int turns, double radius) {
  const double span = length(to - from);
  const Point along = span > 0 ? (1 / span) * (to - from) : Point{1, 0};
  const double lead = std::min(2.5 * radius, span / 4);
  const double tilt = std::min({std::max(0.35 * radius, 0.35 * span / turns), radius, span / 8});
  Path path;
  path.move_to(from);
  const int pieces = 24 * turns + 12;
  for (int i = 0; i <= pieces; ++i) {
    const double angle = std::numbers::pi * i / 12;
    const double forward = lead + tilt * (1 - std::cos(angle)) + (span - 2 * lead - 2 * tilt) * i / pieces;
    path.line_to(from + forward * along + radius * std::sin(angle) * Point{along.y, -along.x});
  }
  return path.line_to(to);
}

void add_spring(const Element& element, const Spring& spring, PictureBuilder& builder) {
  const auto [a, b] = spring.between;
  const Scene& scene = builder.scene;
  bool drawn = false;
  for (const PanelView& view : builder.published<PanelView>()) {
    if (std::ranges::count(view.panel->pendulums, a.pendulum) == 0 ||
        std::ranges::count(view.panel->pendulums, b.pendulum) == 0)
      continue;
    Painter painter = [&spring, &scene, &motion = builder.motion, viewport = view.viewport,
                       unit = builder.unit](const Moment& moment, DisplayList& list) {
      const auto tip = [&](MemberId id) {
        return viewport.at(moment.time, moment.sim_time)(
            flat(scene.pendulums[id.pendulum].pivot + motion[id].joints_at(moment.sim_time).back()));
      };
      list.push_back(
          stroked(coil(tip(spring.between.a), tip(spring.between.b), spring.turns, spring.radius * unit),
                  3 * unit, spring.color, viewport.clip()));
    };
    for (const Schedule& schedule :
         {view.schedule, builder.schedule(element), builder.member_schedule(a), builder.member_schedule(b)})
      painter = timed(schedule, painter);
    builder.add(element, {view.depth.tier, view.depth.order - 0.25}, painter);
    drawn = true;
  }
  if (!drawn && scene.pendulums[a.pendulum].visible && scene.pendulums[b.pendulum].visible)
    builder.warn(element.where, "no panel has both ends of this spring, so it pulls but is not drawn");
}

}  // namespace

PictureBuilder::Finish prepare(const std::vector<Instance<Spring>>& springs, PictureBuilder& builder) {
  return prepare_each(springs, [&](const Element& element, const Spring& spring) {
    return [&] { add_spring(element, spring, builder); };
  });
}

}  // namespace pendula
