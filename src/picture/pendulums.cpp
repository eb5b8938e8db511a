#include "picture/elements.hpp"

namespace pendula {
namespace {

/// Pixels by which a trail may be off the true path.
constexpr double trail_tolerance = 0.1;

struct Drawn {
  const Pendulum* pendulum;
  const Member* member;
  const Trajectory* trajectory;
  /// Points added to the bobs' radius and the trail's width.
  double swell = 0;
  /// One for each of the trail's bobs.
  std::vector<std::shared_ptr<const Curve>> trails;

  [[nodiscard]] Point joint(std::size_t index, double time) const {
    return flat(pendulum->pivot + trajectory->joints_at(time)[index]);
  }
};

/// A pendulum that others start on top of is drawn a little larger, so that it shows as a ring round them.
double swell_of(const Scene& scene, const Panel& panel, std::size_t position) {
  const std::size_t own = panel.pendulums[position];
  const auto tip = [&](std::size_t index) {
    const Member& member = scene.member({index});
    return scene.pendulums[index].pivot + joints(member.chain, member.start.theta, 0).back();
  };
  int above = 0;
  for (std::size_t later = position + 1; later < panel.pendulums.size(); ++later) {
    const std::size_t other = panel.pendulums[later];
    const bool singles =
        scene.pendulums[own].members.size() == 1 && scene.pendulums[other].members.size() == 1;
    if (singles && norm(tip(own) - tip(other)) < parting_distance(scene, {{own}, {other}}) / 2) ++above;
  }
  constexpr int most_rings = 3;
  return above <= most_rings ? 4.0 * above : 0;
}

std::vector<Drawn> members_of(const Studio& studio, const Panel& panel, double scale) {
  std::vector<Drawn> all;
  for (std::size_t position = 0; position < panel.pendulums.size(); ++position) {
    const std::size_t index = panel.pendulums[position];
    const Pendulum& pendulum = studio.scene.pendulums[index];
    const double swell = swell_of(studio.scene, panel, position);
    for (std::size_t m = 0; !pendulum.crowd && m < pendulum.members.size(); ++m) {
      all.push_back({&pendulum, &pendulum.members[m], &studio.motion[{index, m}], swell});
    }
  }
  std::atomic<std::size_t> finished = 0;
  studio.work.for_each(all.size(), [&](std::size_t i) {
    Drawn& drawn = all[i];
    if (!drawn.pendulum->style.show_trail) return;
    for (const std::size_t bob : drawn.pendulum->trail.bobs) {
      const auto position = [&](double time) {
        studio.work.check();
        return drawn.joint(bob + 1, time);
      };
      // The step resolves the motion, so nothing happens within a few of them.
      const double finest = 8 * drawn.trajectory->stepping().step;
      drawn.trails.push_back(std::make_shared<const Curve>(
          trace(position, 0, studio.motion.end(), trail_tolerance / scale, finest)));
    }
    studio.work.progress("tracing", static_cast<double>(++finished) / static_cast<double>(all.size()), 1);
  });
  return all;
}

struct Pendulums {
  std::vector<Drawn> members;
  std::vector<const Pendulum*> pivots;
  Viewport viewport;
  double unit;

  void operator()(const Moment& moment, DisplayList& list) const {
    const Transform view = viewport.at(moment.time, moment.sim_time);
    const Box& clip = viewport.clip();
    for (const Pendulum* pendulum : pivots) {
      const Member& first = pendulum->members[0];
      const Point at =
          view(flat(pendulum->pivot + joints(first.chain, first.start.theta, moment.sim_time)[0]));
      list.push_back(
          filled(Path().circle(at, pendulum->style.pivot_radius * unit), pendulum->style.pivot_color, clip));
    }
    DisplayList rods;
    DisplayList bobs;
    for (const Drawn& drawn : members) {
      const Trail& trail = drawn.pendulum->trail;
      // A trail of no length would be a dot where there is no bob to hide it.
      for (std::size_t i = 0; i < drawn.trails.size() && moment.sim_time > 0; ++i) {
        const Ribbon ribbon{drawn.trails[i], view, (trail.width + drawn.swell) * unit, moment.sim_time,
                            trail.fade};
        list.push_back(
            {ribbon, trail.color.value_or(drawn.member->colors[trail.bobs[i]]).faded(trail.opacity), clip});
      }
      std::vector<Point> points;
      for (const Vec2 joint : drawn.trajectory->joints_at(moment.sim_time))
        points.push_back(view(flat(drawn.pendulum->pivot + joint)));
      add_links(drawn, points, rods, bobs);
    }
    list.insert(list.end(), rods.begin(), rods.end());
    list.insert(list.end(), bobs.begin(), bobs.end());
  }

  void add_links(const Drawn& drawn, const std::vector<Point>& points, DisplayList& rods,
                 DisplayList& bobs) const {
    const Style& style = drawn.pendulum->style;
    const std::vector<Color>& colors = drawn.member->colors;
    const bool bars = drawn.member->chain.kind == LinkKind::rod && style.show_rods;
    for (std::size_t i = 0; i < colors.size(); ++i) {
      if (style.show_rods && style.rod_width > 0) {
        const double width = (style.rod_width + (bars ? 2 * drawn.swell : 0)) * unit;
        rods.push_back(stroked(Path().segment(points[i], points[i + 1]), width,
                               style.rod_color.value_or(colors[i]), viewport.clip()));
      }
      if (!style.show_bobs) continue;
      // A bar has no bob, only the pin that it turns on.
      bobs.push_back(bars ? filled(Path().circle(points[i], style.rod_width / 4 * unit), style.pivot_color,
                                   viewport.clip())
                          : filled(Path().circle(points[i + 1], (style.bob_radius + drawn.swell) * unit),
                                   colors[i], viewport.clip()));
    }
  }
};

}  // namespace

Element pendulums_element(const Studio& studio, const Panel& panel, const Viewport& viewport) {
  std::vector<const Pendulum*> pivots;
  for (const std::size_t index : panel.pendulums) {
    const Pendulum& pendulum = studio.scene.pendulums[index];
    // The same pivot drawn twice would have a harder edge.
    const auto same = [&](const Pendulum* other) {
      return other->pivot == pendulum.pivot &&
             other->members[0].chain.shake == pendulum.members[0].chain.shake;
    };
    if (pendulum.style.show_pivot && std::ranges::none_of(pivots, same)) pivots.push_back(&pendulum);
  }
  return Pendulums{members_of(studio, panel, viewport.largest_scale()), pivots, viewport, studio.unit};
}

}  // namespace pendula
