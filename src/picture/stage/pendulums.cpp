// A panel's pivots, trails, rods and bobs.
#include <atomic>
#include <map>
#include "base/fingerprint.hpp"
#include "picture/stage/bodies.hpp"
#include "picture/stage/panel_parts.hpp"
#include "picture/trails/trail_colors.hpp"
#include "picture/trails/trail_curve.hpp"

namespace pendula {
namespace {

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
  std::vector<TrailCurve> trails;
  std::shared_ptr<const RibbonColors> trail_colors;
  std::vector<double> sizes;

  [[nodiscard]] Vec3 joint(std::size_t index, double time) const {
    return pendulum->pivot + trajectory->points_at(time)[index];
  }
  [[nodiscard]] Posed posed(double time, double opacity) const {
    const std::vector<double> placing = trajectory->coordinates_at(time);
    const System& system = trajectory->system();
    return {*pendulum,
            member->colors,
            poses_about(pendulum->pivot, system.poses(placing, time)),
            opacity,
            {},
            sizes,
            system.string_path(placing, time)};
  }
};

void find_covers(std::vector<Drawn>& all) {
  for (std::size_t i = 0; i < all.size(); ++i) {
    Drawn& below = all[i];
    const std::size_t bobs = below.pendulum->bob_count();
    for (std::size_t j = i + 1; j < all.size() && below.pendulum->members.size() == 1; ++j) {
      if (all[j].pendulum->members.size() > 1 || all[j].pendulum->bob_count() != bobs) continue;
      if (norm(below.joint(bobs, 0) - all[j].joint(bobs, 0)) < below.member->system->reach() / 80)
        below.covers.push_back(j);
    }
    constexpr std::size_t most_rings = 3;
    if (below.covers.size() > most_rings) below.covers.clear();
  }
}

/// Two see-through trails on one path would mix to mud, so the lower one starts where it comes out from
/// under the other, `gap` metres aside.
double time_uncovered(const Drawn& below, const Drawn& above, std::size_t bob, double gap, double end) {
  const Trail& own = below.pendulum->trail;
  const Trail& cover = above.pendulum->trail;
  const Timing& timing = above.schedule.timing;
  const bool leaves_it_bare =
      timing.from > below.schedule.timing.from || timing.to < below.schedule.timing.to;
  if (leaves_it_bare || !above.pendulum->style.show_trail || cover.bobs != own.bobs ||
      cover.fade < own.fade || cover.width < own.width || cover.opacity < own.opacity ||
      cover.on_floor != own.on_floor)
    return 0;
  const double interval = 4 * below.trajectory->stepping().step;
  double time = 0;
  const auto place = [&](const Drawn& one) {
    return one.joint(bob + 1, std::min(time + interval, one.trajectory->end()));
  };
  while (time < end && norm(place(below) - place(above)) < gap) time += interval;
  return time;
}

/// In a loop, a trail is whole from the first frame.
double trail_start(const Scene& scene, const Trail& trail) {
  return scene.loop && scene.loop->period
             ? scene.timeline.sim_time(0) - std::min(trail.fade, *scene.loop->period)
             : 0;
}

void color_trails(std::vector<Drawn>& all, PictureBuilder& builder) {
  std::map<const Pendulum*, std::pair<RibbonColors, Range>> palettes;
  for (const Drawn& drawn : all) {
    if (drawn.trails.empty() || !drawn.pendulum->trail.coloring || palettes.contains(drawn.pendulum))
      continue;
    const Range range = trail_color_range(builder, *drawn.pendulum);
    palettes[drawn.pendulum] = {trail_palette(builder, *drawn.pendulum, range), range};
  }
  builder.context.for_each(all.size(), [&](std::size_t i) {
    if (const auto found = palettes.find(all[i].pendulum); found != palettes.end())
      all[i].trail_colors = trail_colors(builder, all[i].id, found->second.first, found->second.second,
                                         trail_start(builder.scene, all[i].pendulum->trail));
  });
  for (const Drawn& drawn : all) {
    if (drawn.trail_colors && drawn.trail_colors->has_gaps)
      builder.warn(drawn.pendulum->trail.coloring.value().where,
                   "'trail.color_by' is not finite at times, and the trail then has the colour of an end of "
                   "its range");
  }
}

std::vector<Drawn> members_of(PictureBuilder& builder, const Panel& panel, const Viewport& viewport,
                              const std::optional<LaidFloor>& floor) {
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
  const double heaviest = heaviest_bob(builder.scene);
  for (Drawn& drawn : all) drawn.sizes = sizes_by_mass(builder.scene, drawn.id, heaviest);
  find_covers(all);
  const double end = builder.motion.needed_until();
  std::atomic<std::size_t> finished = 0;
  builder.context.for_each(all.size(), [&](std::size_t i) {
    Drawn& drawn = all[i];
    if (!drawn.pendulum->style.show_trail) return;
    for (const std::size_t bob : drawn.pendulum->trail.bobs) {
      const double gap = drawn.pendulum->trail.width * builder.unit / viewport.largest_scale();
      double from = trail_start(builder.scene, drawn.pendulum->trail);
      for (const std::size_t cover : drawn.covers) {
        // In a seamless loop, one that comes out at all has done so before the start.
        const double time = time_uncovered(drawn, all[cover], bob, gap, end);
        if (time > 0 && (time >= end || !builder.scene.seamless())) from = std::max(from, time);
      }
      drawn.trails.emplace_back(
          builder, viewport, drawn.id, bob, Range{from, end},
          drawn.pendulum->trail.on_floor ? std::optional(floor.value().level()) : std::nullopt);
    }
    builder.context.progress("tracing", static_cast<double>(++finished) / static_cast<double>(all.size()), 1);
  });
  color_trails(all, builder);
  return all;
}

Vec3 pivot_at(const Pendulum& pendulum, double time) {
  return pendulum.pivot + pendulum.system().points(pendulum.members[0].start, time)[0];
}

/// Going by a few times that no likely drive has in step.
bool share_pivot(const Pendulum& a, const Pendulum& b) {
  return std::ranges::all_of(std::array{0.0, 0.3719, 1.1273},
                             [&](double time) { return pivot_at(a, time) == pivot_at(b, time); });
}

/// It is on screen with any of the pendulums that hang from it.
struct Pivot {
  const Pendulum* pendulum;
  std::vector<Schedule> schedules;
};

struct Pendulums {
  const Scene& scene;
  std::vector<Drawn> members;
  std::vector<Pivot> pivots;
  Viewport viewport;
  StageSet surroundings;
  double unit;

  void operator()(const Moment& moment, DisplayList& list) const {
    Solids solids(viewport.at(moment.time, moment.sim_time), viewport.clip());
    if (surroundings.floor) surroundings.floor->draw(moment, solids);
    for (const MovingScenery& scenery : surroundings.scenery) scenery.draw(moment, solids);
    add_pivots(moment, solids);
    std::vector<Posed> all;
    for (const Drawn& drawn : members)
      all.push_back(drawn.posed(moment.sim_time, drawn.schedule.at(moment).level()));
    for (std::size_t i = 0; i < members.size(); ++i) {
      if (all[i].opacity == 0) continue;
      add_strobe(members[i], moment, all[i].opacity, solids);
      add_trails(members[i], moment, all[i].opacity, solids);
      all[i].ring_widths = ring_widths_of(i, all, solids.lens);
      add_bodies(all[i], unit, solids);
      if (surroundings.floor) surroundings.floor->add_shadow(all[i], moment, solids);
    }
    std::move(solids).move_into(list);
  }

  void add_pivots(const Moment& moment, Solids& solids) const {
    for (const auto& [pendulum, schedules] : pivots) {
      double level = 0;
      for (const Schedule& schedule : schedules) level = std::max(level, schedule.at(moment).level());
      if (level == 0) continue;
      const Vec3 at = pivot_at(*pendulum, moment.sim_time);
      solids.add(Solids::Layer::pivots, solids.depth(at),
                 filled(Path().circle(solids.lens(at),
                                      pendulum->style.pivot_radius * unit * solids.magnification(at)),
                        pendulum->style.pivot_color.faded(level)));
    }
  }

  void add_trails(const Drawn& drawn, const Moment& moment, double level, Solids& solids) const {
    const Trail& trail = drawn.pendulum->trail;
    // A trail of no length would be a dot where there is no bob to hide it.
    for (std::size_t i = 0; i < drawn.trails.size() && moment.sim_time > trail_start(scene, trail); ++i) {
      auto [curve, depth] =
          drawn.trails[i].seen_by(solids.lens.projection, {moment.sim_time - trail.fade, moment.sim_time});
      Ribbon ribbon{std::move(curve),   solids.lens.transform,
                    trail.width * unit, moment.sim_time,
                    trail.fade,         std::isfinite(trail.fade) ? trail.taper : 0,
                    drawn.trail_colors};
      const Color color = ribbon.colors ? Color{} : trail.color.value_or(drawn.member->colors[trail.bobs[i]]);
      solids
          .add(trail.on_floor ? Solids::Layer::sand : Solids::Layer::trails, depth,
               {std::move(ribbon), color.faded(trail.opacity * level)})
          .glow = drawn.pendulum->style.glow;
    }
  }

  /// The flashes come at fixed times, so each copy stands still as it fades.
  void add_strobe(const Drawn& drawn, const Moment& moment, double level, Solids& solids) const {
    const Style& style = drawn.pendulum->style;
    const double flashes = moment.sim_time / style.strobe_interval;
    for (int i = style.strobe; i-- > 0;) {
      const double flash = std::floor(flashes) - i;
      const double time = scene.repetition().folded(flash * style.strobe_interval);
      if (time < 0) continue;
      Solids copy(solids.lens, solids.clip);
      add_bodies(drawn.posed(std::min(time, scene.timeline.sim_end()),
                             level * style.strobe_opacity * (1 - (flashes - flash) / style.strobe)),
                 unit, copy);
      solids.add_all(Solids::Layer::copies, std::move(copy));
    }
  }

  /// The points by which each of a member's bobs grows.
  [[nodiscard]] std::vector<double> ring_widths_of(std::size_t index, const std::vector<Posed>& all,
                                                   const Lens& lens) const {
    const Drawn& drawn = members[index];
    const double near = (2 * drawn.pendulum->style.bob_radius + ring_width) * unit;
    std::vector<double> ring_widths(drawn.pendulum->bob_count());
    for (std::size_t i = 0; i < ring_widths.size(); ++i) {
      for (const std::size_t cover : drawn.covers)
        ring_widths[i] +=
            ring_width * all[cover].opacity *
            (1 - smoothstep(length(lens(all[cover].poses[i].end) - lens(all[index].poses[i].end)) / near));
    }
    return ring_widths;
  }
};

bool hangs_from_pivot(const Bob& bob) {
  return bob.hangs_from == 0 && !bob.anchored && bob.hanger != Bob::Hanger::none;
}

}  // namespace

Painter pendulums_painter(PictureBuilder& builder, const Panel& panel, const Viewport& viewport,
                          const StageSet& surroundings) {
  std::vector<Pivot> pivots;
  for (const std::size_t index : panel.pendulums) {
    const Pendulum& pendulum = builder.scene.pendulums[index];
    // The same pivot drawn twice would have a harder edge.
    const auto same = [&](const Pivot& other) { return share_pivot(*other.pendulum, pendulum); };
    if (!pendulum.style.show_pivot || std::ranges::none_of(pendulum.structure().bobs, hangs_from_pivot))
      continue;
    const auto known = std::ranges::find_if(pivots, same);
    (known != pivots.end() ? *known : pivots.emplace_back(Pivot{&pendulum}))
        .schedules.push_back(builder.pendulum_schedule(index));
  }
  return Pendulums{builder.scene, members_of(builder, panel, viewport, surroundings.floor),
                   pivots,        viewport,
                   surroundings,  builder.unit};
}

}  // namespace pendula
