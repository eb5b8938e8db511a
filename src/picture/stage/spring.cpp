#include <algorithm>
#include <cmath>
#include <numbers>

#include "elements/stage/spring.hpp"
#include "picture/builder.hpp"
#include "picture/stage/panel_parts.hpp"
#include "shapes/coil.hpp"

namespace pendula {
namespace {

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
        return viewport.at(moment.time, moment.sim_time)(scene.pendulums[id.pendulum].pivot +
                                                         motion[id].points_at(moment.sim_time).back());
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
