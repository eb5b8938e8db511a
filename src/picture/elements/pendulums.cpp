// A panel's pivots, trails, rods and bobs.
#include "base/fingerprint.hpp"
#include "base/memo.hpp"
#include "picture/elements/panel_parts.hpp"

namespace pendula {
namespace {

/// Pixels by which a trail may be off the true path.
constexpr double trail_tolerance = 0.1;

/// Points by which a bob grows for each one that lies on it, so that it shows as a ring round them.
constexpr double ring_width = 4;

struct Drawn {
  const Pendulum* pendulum;
  const Member* member;
  const Trajectory* trajectory;
  MemberId id;
  Schedule schedule;
  /// Those that start on top of this one, as positions in the panel's list.
  std::vector<std::size_t> covers;
  /// One for each of the trail's bobs.
  std::vector<std::shared_ptr<const Curve>> trails;

  [[nodiscard]] Point joint(std::size_t index, double time) const {
    return flat(pendulum->pivot + trajectory->joints_at(time)[index]);
  }
};

void find_covers(std::vector<Drawn>& all) {
  for (std::size_t i = 0; i < all.size(); ++i) {
    Drawn& below = all[i];
    const std::size_t links = below.pendulum->links();
    for (std::size_t j = i + 1; j < all.size() && below.pendulum->members.size() == 1; ++j) {
      if (all[j].pendulum->members.size() > 1 || all[j].pendulum->links() != links) continue;
      if (length(below.joint(links, 0) - all[j].joint(links, 0)) < below.member->chain.reach() / 80)
        below.covers.push_back(j);
    }
    constexpr std::size_t most_rings = 3;
    if (below.covers.size() > most_rings) below.covers.clear();
  }
}

/// Two see-through trails on one path would mix to mud, so the lower one starts where it comes out from
/// under the other, `gap` metres aside.
double emergence(const Drawn& below, const Drawn& above, std::size_t bob, double gap, double end) {
  const Trail& own = below.pendulum->trail;
  const Trail& cover = above.pendulum->trail;
  const Timing& timing = above.schedule.timing;
  const bool leaves_it_bare =
      timing.from > below.schedule.timing.from || timing.to < below.schedule.timing.to;
  if (leaves_it_bare || !above.pendulum->style.show_trail || cover.bobs != own.bobs ||
      cover.fade < own.fade || cover.width < own.width || cover.opacity < own.opacity)
    return 0;
  const double interval = 4 * below.trajectory->stepping().step;
  double time = 0;
  while (time < end &&
         length(below.joint(bob + 1, time + interval) - above.joint(bob + 1, time + interval)) < gap)
    time += interval;
  return time;
}

std::vector<Drawn> members_of(PictureBuilder& builder, const Panel& panel, double scale) {
  std::vector<Drawn> all;
  for (const std::size_t index : panel.pendulums) {
    const Pendulum& pendulum = builder.scene.pendulums[index];
    for (std::size_t m = 0; !pendulum.is_crowd() && m < pendulum.members.size(); ++m) {
      all.push_back({&pendulum,
                     &pendulum.members[m],
                     &builder.motion[{index, m}],
                     {index, m},
                     builder.member_schedule({index, m})});
    }
  }
  find_covers(all);
  const double end = builder.motion.needed_until();
  std::atomic<std::size_t> finished = 0;
  builder.context.for_each(all.size(), [&](std::size_t i) {
    Drawn& drawn = all[i];
    if (!drawn.pendulum->style.show_trail) return;
    for (const std::size_t bob : drawn.pendulum->trail.bobs) {
      const double gap = drawn.pendulum->trail.width * builder.unit / scale;
      double from = 0;
      for (const std::size_t cover : drawn.covers)
        from = std::max(from, emergence(drawn, all[cover], bob, gap, end));
      const auto position = [&](double time) {
        builder.context.check();
        return drawn.joint(bob + 1, time);
      };
      // The step resolves the motion, so nothing happens within a few of them.
      const double finest = 8 * drawn.trajectory->stepping().step;
      const Vec2 pivot = drawn.pendulum->pivot;
      drawn.trails.push_back(
          memoised(builder.context, "trail",
                   fingerprint(builder.motion.key(drawn.id), pivot.x, pivot.y, bob, from, end, scale),
                   [&] { return trace(position, from, end, trail_tolerance / scale, finest); }));
    }
    builder.context.progress("tracing", static_cast<double>(++finished) / static_cast<double>(all.size()), 1);
  });
  return all;
}

/// It is on screen with any of the pendulums that hang from it.
struct Pivot {
  const Pendulum* pendulum;
  std::vector<Schedule> schedules;
};

struct Pendulums {
  std::vector<Drawn> members;
  std::vector<Pivot> pivots;
  Viewport viewport;
  double unit;

  void operator()(const Moment& moment, DisplayList& list) const {
    const Transform view = viewport.at(moment.time, moment.sim_time);
    const Box& clip = viewport.clip();
    for (const auto& [pendulum, schedules] : pivots) {
      double level = 0;
      for (const Schedule& schedule : schedules) level = std::max(level, schedule.at(moment).level());
      if (level == 0) continue;
      const Member& first = pendulum->members[0];
      const Point at =
          view(flat(pendulum->pivot + joints(first.chain, first.start.theta, moment.sim_time)[0]));
      list.push_back(filled(Path().circle(at, pendulum->style.pivot_radius * unit),
                            pendulum->style.pivot_color.faded(level), clip));
    }
    std::vector<std::vector<Point>> places;
    std::vector<double> levels;
    for (const Drawn& drawn : members) {
      const double level = levels.emplace_back(drawn.schedule.at(moment).level());
      const Trail& trail = drawn.pendulum->trail;
      // A trail of no length would be a dot where there is no bob to hide it.
      for (std::size_t i = 0; i < drawn.trails.size() && moment.sim_time > 0 && level > 0; ++i) {
        const Ribbon ribbon{drawn.trails[i], view, trail.width * unit, moment.sim_time, trail.fade};
        list.push_back(
            {ribbon, trail.color.value_or(drawn.member->colors[trail.bobs[i]]).faded(trail.opacity * level),
             clip});
      }
      std::vector<Point>& points = places.emplace_back();
      for (const Vec2 joint : drawn.trajectory->joints_at(moment.sim_time))
        points.push_back(view(flat(drawn.pendulum->pivot + joint)));
    }
    DisplayList bobs;
    for (std::size_t i = 0; i < members.size(); ++i) {
      if (levels[i] > 0) add_links(i, places, levels, list, bobs);
    }
    list.insert(list.end(), bobs.begin(), bobs.end());
  }

  void add_links(std::size_t index, const std::vector<std::vector<Point>>& places,
                 const std::vector<double>& levels, DisplayList& rods, DisplayList& bobs) const {
    const Drawn& drawn = members[index];
    const std::vector<Point>& points = places[index];
    const Style& style = drawn.pendulum->style;
    const std::vector<Color>& colors = drawn.member->colors;
    const bool bars = !drawn.pendulum->members[0].chain.has_bobs() && style.show_rods;
    for (std::size_t i = 0; i < colors.size(); ++i) {
      double swell = 0;
      for (const std::size_t cover : drawn.covers) {
        swell += ring_width * levels[cover] *
                 (1 - smoothstep(length(places[cover][i + 1] - points[i + 1]) /
                                 ((2 * style.bob_radius + ring_width) * unit)));
      }
      if (style.show_rods && style.rod_width > 0) {
        const double width = (style.rod_width + (bars ? 2 * swell : 0)) * unit;
        rods.push_back(stroked(Path().segment(points[i], points[i + 1]), width,
                               style.rod_color.value_or(colors[i]).faded(levels[index]), viewport.clip()));
      }
      if (!style.show_bobs) continue;
      // A bar has no bob, only the pin that it turns on.
      bobs.push_back(bars ? filled(Path().circle(points[i], style.rod_width / 4 * unit),
                                   style.pivot_color.faded(levels[index]), viewport.clip())
                          : filled(Path().circle(points[i + 1], (style.bob_radius + swell) * unit),
                                   colors[i].faded(levels[index]), viewport.clip()));
    }
  }
};

}  // namespace

Painter pendulums_painter(PictureBuilder& builder, const Panel& panel, const Viewport& viewport) {
  std::vector<Pivot> pivots;
  for (const std::size_t index : panel.pendulums) {
    const Pendulum& pendulum = builder.scene.pendulums[index];
    // The same pivot drawn twice would have a harder edge.
    const auto shake_of = [](const Pendulum& one) {
      return one.members[0].chain.forces.get<Shake>().parameters();
    };
    const auto same = [&](const Pivot& other) {
      return other.pendulum->pivot == pendulum.pivot && shake_of(*other.pendulum) == shake_of(pendulum);
    };
    if (!pendulum.style.show_pivot) continue;
    const auto known = std::ranges::find_if(pivots, same);
    (known != pivots.end() ? *known : pivots.emplace_back(Pivot{&pendulum}))
        .schedules.push_back(builder.pendulum_schedule(index));
  }
  return Pendulums{members_of(builder, panel, viewport.largest_scale()), pivots, viewport, builder.unit};
}

}  // namespace pendula
