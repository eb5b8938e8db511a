// A panel's pivots, trails, rods and bobs.
#include <map>
#include "base/fingerprint.hpp"
#include "cache/cached_function.hpp"
#include "picture/elements/panel_parts.hpp"
#include "picture/elements/trail_colors.hpp"
#include "shapes/coil.hpp"

namespace pendula {
namespace {

/// Pixels by which a trail may be off the true path.
constexpr double trail_tolerance = 0.1;

/// Points by which a bob grows for each one that lies on it, so that it shows as a ring round them.
constexpr double ring_width = 4;
/// Of a spring that a bob hangs from. The radius is in points.
constexpr int coil_turns = 12;
constexpr double coil_radius = 20;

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
  std::shared_ptr<const RibbonColors> trail_colors;

  [[nodiscard]] Point joint(std::size_t index, double time) const {
    return flat(pendulum->pivot + trajectory->points_at(time)[index]);
  }
  [[nodiscard]] std::vector<Point> joints(const Transform& view, double time) const {
    std::vector<Point> points;
    for (const Vec3 one : trajectory->points_at(time)) points.push_back(view(flat(pendulum->pivot + one)));
    return points;
  }
};

void find_covers(std::vector<Drawn>& all) {
  for (std::size_t i = 0; i < all.size(); ++i) {
    Drawn& below = all[i];
    const std::size_t bobs = below.pendulum->bob_count();
    for (std::size_t j = i + 1; j < all.size() && below.pendulum->members.size() == 1; ++j) {
      if (all[j].pendulum->members.size() > 1 || all[j].pendulum->bob_count() != bobs) continue;
      if (length(below.joint(bobs, 0) - all[j].joint(bobs, 0)) < below.member->system->reach() / 80)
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
      cover.fade < own.fade || cover.width < own.width || cover.opacity < own.opacity)
    return 0;
  const double interval = 4 * below.trajectory->stepping().step;
  double time = 0;
  const auto place = [&](const Drawn& one) {
    return one.joint(bob + 1, std::min(time + interval, one.trajectory->end()));
  };
  while (time < end && length(place(below) - place(above)) < gap) time += interval;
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

Curve trace_trail(const Context& context, const Cached<Trajectory>& trajectory, Vec2 pivot, std::size_t bob,
                  Range span, double tolerance, const Repetition& repetition) {
  const auto position = [&](double time) {
    context.check();
    // A trail that is covered all the while starts after the end.
    return flat(pivot + trajectory->points_at(std::min(repetition.folded(time), trajectory->end()))[bob + 1]);
  };
  // The step resolves the motion, so nothing happens within a few of them.
  return trace(position, span.low, span.high, tolerance, 8 * trajectory->stepping().step);
}
constexpr CachedFunction trail_curve{"trail", keep::in_memory, trace_trail};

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
      double from = trail_start(builder.scene, drawn.pendulum->trail);
      for (const std::size_t cover : drawn.covers) {
        // In a seamless loop, one that comes out at all has done so before the start.
        const double time = time_uncovered(drawn, all[cover], bob, gap, end);
        if (time > 0 && (time >= end || !builder.scene.seamless())) from = std::max(from, time);
      }
      drawn.trails.push_back(trail_curve(builder.context, builder.motion.trajectory(drawn.id),
                                         drawn.pendulum->pivot, bob, {from, end}, trail_tolerance / scale,
                                         builder.scene.repetition())
                                 .value);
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
  double unit;

  void operator()(const Moment& moment, DisplayList& list) const {
    const Transform view = viewport.at(moment.time, moment.sim_time);
    const Box& clip = viewport.clip();
    for (const auto& [pendulum, schedules] : pivots) {
      double level = 0;
      for (const Schedule& schedule : schedules) level = std::max(level, schedule.at(moment).level());
      if (level == 0) continue;
      const Point at = view(flat(pivot_at(*pendulum, moment.sim_time)));
      list.push_back(filled(Path().circle(at, pendulum->style.pivot_radius * unit),
                            pendulum->style.pivot_color.faded(level), clip));
    }
    for (const Drawn& drawn : members) add_strobe(drawn, moment, view, list);

    std::vector<std::vector<Point>> places;
    std::vector<double> levels;
    for (const Drawn& drawn : members) {
      const double level = levels.emplace_back(drawn.schedule.at(moment).level());
      const Trail& trail = drawn.pendulum->trail;
      // A trail of no length would be a dot where there is no bob to hide it.
      for (std::size_t i = 0;
           i < drawn.trails.size() && moment.sim_time > trail_start(scene, trail) && level > 0; ++i) {
        const Ribbon ribbon{drawn.trails[i],   view,       trail.width * unit,
                            moment.sim_time,   trail.fade, std::isfinite(trail.fade) ? trail.taper : 0,
                            drawn.trail_colors};
        const Color color =
            ribbon.colors ? Color{} : trail.color.value_or(drawn.member->colors[trail.bobs[i]]);
        list.push_back({ribbon, color.faded(trail.opacity * level), clip, drawn.pendulum->style.glow});
      }
      places.push_back(drawn.joints(view, moment.sim_time));
    }
    DisplayList bobs;
    for (std::size_t i = 0; i < members.size(); ++i) {
      if (levels[i] > 0)
        add_rods_and_bobs(members[i], places[i], ring_widths_of(i, places, levels), levels[i], list, bobs);
    }
    list.insert(list.end(), bobs.begin(), bobs.end());
  }

  /// The flashes come at fixed times, so each copy stands still as it fades.
  void add_strobe(const Drawn& drawn, const Moment& moment, const Transform& view, DisplayList& list) const {
    const Style& style = drawn.pendulum->style;
    const double level = style.strobe > 0 ? drawn.schedule.at(moment).level() : 0;
    const double flashes = moment.sim_time / style.strobe_interval;
    for (int i = style.strobe; level > 0 && i-- > 0;) {
      const double flash = std::floor(flashes) - i;
      const double time = scene.repetition().folded(flash * style.strobe_interval);
      if (time < 0) continue;
      DisplayList bobs;
      add_rods_and_bobs(drawn, drawn.joints(view, std::min(time, scene.timeline.sim_end())),
                        std::vector<double>(drawn.pendulum->bob_count()),
                        level * style.strobe_opacity * (1 - (flashes - flash) / style.strobe), list, bobs);
      list.insert(list.end(), bobs.begin(), bobs.end());
    }
  }

  /// The points by which each of a member's bobs grows.
  [[nodiscard]] std::vector<double> ring_widths_of(std::size_t index,
                                                   const std::vector<std::vector<Point>>& places,
                                                   const std::vector<double>& levels) const {
    const Drawn& drawn = members[index];
    const double near = (2 * drawn.pendulum->style.bob_radius + ring_width) * unit;
    std::vector<double> ring_widths(drawn.pendulum->bob_count());
    for (std::size_t i = 0; i < ring_widths.size(); ++i) {
      for (const std::size_t cover : drawn.covers)
        ring_widths[i] += ring_width * levels[cover] *
                          (1 - smoothstep(length(places[cover][i + 1] - places[index][i + 1]) / near));
    }
    return ring_widths;
  }

  void add_rods_and_bobs(const Drawn& drawn, const std::vector<Point>& points,
                         const std::vector<double>& ring_widths, double level, DisplayList& rods,
                         DisplayList& bobs) const {
    const Style& style = drawn.pendulum->style;
    const std::vector<Color>& colors = drawn.member->colors;
    const Box& clip = viewport.clip();
    for (std::size_t i = 0; i < colors.size(); ++i) {
      const Bob& bob = drawn.pendulum->structure().bobs[i];
      const Point hinge = points[bob.hangs_from];
      const bool is_bar = bob.hanger == Bob::Hanger::bar && style.show_rods;
      if (style.show_rods && style.rod_width > 0) {
        const double width = (style.rod_width + (is_bar ? 2 * ring_widths[i] : 0)) * unit;
        const Path hanger = bob.hanger == Bob::Hanger::coil
                                ? coil(hinge, points[i + 1], coil_turns, coil_radius * unit)
                                : Path().segment(hinge, points[i + 1]);
        rods.push_back(stroked(hanger, width, style.rod_color.value_or(colors[i]).faded(level), clip));
        // A rod that only holds a bob is not a light.
        if (is_bar || !style.rod_color) rods.back().glow = style.glow / 2;
      }
      if (!style.show_bobs) continue;
      if (is_bar) {
        // A bar has no bob, only the pin that it turns on.
        bobs.push_back(
            filled(Path().circle(hinge, style.rod_width / 4 * unit), style.pivot_color.faded(level), clip));
        continue;
      }
      const double radius = (style.bob_radius + ring_widths[i]) * unit;
      bobs.push_back(style.shading > 0
                         ? Item{Ball{points[i + 1], radius, style.shading}, colors[i].faded(level), clip}
                         : filled(Path().circle(points[i + 1], radius), colors[i].faded(level), clip));
      bobs.back().glow = style.glow;
    }
  }
};

}  // namespace

Painter pendulums_painter(PictureBuilder& builder, const Panel& panel, const Viewport& viewport) {
  std::vector<Pivot> pivots;
  for (const std::size_t index : panel.pendulums) {
    const Pendulum& pendulum = builder.scene.pendulums[index];
    // The same pivot drawn twice would have a harder edge.
    const auto same = [&](const Pivot& other) { return share_pivot(*other.pendulum, pendulum); };
    if (!pendulum.style.show_pivot) continue;
    const auto known = std::ranges::find_if(pivots, same);
    (known != pivots.end() ? *known : pivots.emplace_back(Pivot{&pendulum}))
        .schedules.push_back(builder.pendulum_schedule(index));
  }
  return Pendulums{builder.scene, members_of(builder, panel, viewport.largest_scale()), pivots, viewport,
                   builder.unit};
}

}  // namespace pendula
