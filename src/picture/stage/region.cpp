#include "picture/stage/region.hpp"

#include <algorithm>
#include <set>
#include "cache/cached_function.hpp"

namespace pendula {
namespace {

/// The point that lies farthest in each of some 300 directions.
std::vector<Vec3> outermost_of(const std::vector<Vec3>& points) {
  constexpr int steps = 3;
  std::set<std::size_t> kept;
  for (int i = -steps; i <= steps; ++i) {
    for (int j = -steps; j <= steps; ++j) {
      for (int k = -steps; k <= steps; ++k) {
        const Vec3 way({1.0 * i, 1.0 * j}, k);
        if (std::max({std::abs(i), std::abs(j), std::abs(k)}) < steps) continue;
        const auto [least, most] =
            std::ranges::minmax_element(points, {}, [&](Vec3 point) { return dot(point, way); });
        kept.insert({static_cast<std::size_t>(least - points.begin()),
                     static_cast<std::size_t>(most - points.begin())});
      }
    }
  }
  std::vector<Vec3> outer;
  outer.reserve(kept.size());
  for (const std::size_t index : kept) outer.push_back(points[index]);
  return outer;
}

/// The ends of all that is drawn of a motion, or for a flat one the corners of their box.
std::vector<Vec3> find_visited(const Context& context, const Cached<Trajectory>& trajectory, Range times) {
  const Structure& structure = trajectory->system().structure();
  const int looks = static_cast<int>(
      std::clamp(times.width() / (8 * trajectory->stepping().step), 1.0, structure.has_depth ? 5e3 : 2e5));
  StageRegion region;
  for (int i = 0; i <= looks; ++i) {
    context.check();
    const std::vector<BobPose> poses = Instant(*trajectory, times.at(1.0 * i / looks)).poses();
    for (std::size_t bob = 0; bob < poses.size(); ++bob) {
      if (structure.bobs[bob].hanger != Bob::Hanger::none)
        region.include(poses[bob].hinge, structure.has_depth);
      region.include(poses[bob].end, structure.has_depth);
    }
  }
  return outermost_of(region.outer_points());
}

constexpr CachedFunction visited_points{"region", keep::on_disk_if_slow, find_visited};

StageRegion reachable(const Pendulum& pendulum) {
  StageRegion region;
  const auto include = [&](const System& system, const State& start) {
    // The errors of explicit Euler can add any amount of energy.
    const auto [low, high] = system.region(start, pendulum.method == Method::euler);
    region.front.include(Box{low.x, -high.y, high.x, -low.y}.moved(flat(pendulum.pivot)));
  };
  for (const Member& member : pendulum.members) include(*member.system, member.start);
  constexpr int looks = 100;
  for (int i = 0; pendulum.is_crowd() && i < looks; ++i)
    include(pendulum.system(),
            pendulum.ensemble->start_of(pendulum.ensemble->count / looks * i, pendulum.system()));
  for (const double side : {-1, 1}) {
    if (pendulum.structure().has_depth)
      region.deep.emplace_back(pendulum.pivot, side * pendulum.system().reach());
  }
  return region;
}

/// Nothing has no width, not even a pendulum that hangs still.
StageRegion with_margin(StageRegion region, double size) {
  if (region.front.left <= region.front.right) region.front = region.front.grown(size > 0 ? size / 200 : 1);
  return region;
}

}  // namespace

void StageRegion::include(Vec3 point, bool is_deep) {
  if (!std::isfinite(dot(point, point))) return;
  is_deep || point.z != 0 ? deep.push_back(point) : front.include(flat(point));
}

void StageRegion::include(const StageRegion& other, Vec2 shift) {
  front.include(other.front.moved(flat(shift)));
  for (const Vec3 point : other.deep) deep.push_back(point + shift);
}

std::vector<Vec3> StageRegion::outer_points() const {
  std::vector<Vec3> points = deep;
  for (const double x : {front.left, front.right}) {
    for (const double y : {front.top, front.bottom}) {
      if (front.left <= front.right) points.emplace_back(Vec2{x, -y});
    }
  }
  return points;
}

Vec3 StageRegion::center() const {
  const std::vector<Vec3> points = outer_points();
  Vec3 halfway;
  for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
    const auto [least, most] = std::ranges::minmax(points, {}, axis);
    halfway.*axis = (least.*axis + most.*axis) / 2;
  }
  return halfway;
}

Box StageRegion::seen_by(const Projection& projection) const {
  Box box;
  for (const Vec3 point : outer_points()) box.include(projection(point));
  if (deep.empty() && projection.is_front()) return box;
  const double size = std::max(box.width(), box.height());
  return box.grown(size > 0 ? size / 200 : 1);
}

StageRegion region_of(const Scene& scene, const Motion& motion, const std::vector<std::size_t>& pendulums,
                      bool only_shown, const Context& context) {
  StageRegion reached;
  StageRegion shown;
  std::vector<std::size_t> owners;
  std::vector<decltype(visited_points)::Call> calls;
  for (const std::size_t index : pendulums) {
    const Pendulum& pendulum = scene.pendulums[index];
    const bool knows = pendulum.system().knows_its_region();
    if (knows && !only_shown) {
      reached.include(reachable(pendulum));
    } else if (knows && pendulum.is_crowd()) {
      const StageRegion own = reachable(pendulum);
      shown.include(with_margin(own, own.front.height()));
    } else {
      for (std::size_t m = 0; m < pendulum.members.size(); ++m) {
        owners.push_back(index);
        calls.emplace_back(motion.trajectory({index, m}), shown_times(scene, {index, m}));
      }
    }
  }
  const auto found = visited_points.each(context, "finding ranges", calls);
  for (std::size_t i = 0; i < owners.size(); ++i) {
    const Pendulum& pendulum = scene.pendulums[owners[i]];
    // The rest of a crowd can go a little further than the members that stand for it.
    for (const Vec3 point : *found[i]) {
      for (const double way : {-1, 1}) {
        const double radius = way * pendulum.tip_radius.value_or(0);
        shown.include(pendulum.pivot + (pendulum.is_crowd() ? 1.08 : 1) * point + Vec2{radius, radius},
                      pendulum.structure().has_depth);
      }
    }
  }
  StageRegion all = with_margin(reached, reached.front.height());
  all.include(with_margin(shown, std::max(shown.front.width(), shown.front.height())));
  if (!all.deep.empty()) all.deep = outermost_of(all.deep);
  return all;
}

}  // namespace pendula
