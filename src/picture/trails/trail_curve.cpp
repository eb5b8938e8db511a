#include "picture/trails/trail_curve.hpp"

#include <algorithm>
#include <span>
#include "cache/cached_function.hpp"

namespace pendula {
namespace {

/// Pixels by which a trail may be off the true path.
constexpr double trail_tolerance = 0.1;

struct BobPath {
  Cached<Trajectory> trajectory;
  Vec2 pivot;
  std::size_t bob = 0;
  Range span;
  double tolerance = 0;
  Repetition repetition;
  std::optional<double> level;

  [[nodiscard]] Vec3 at(double time) const {
    // A trail that is covered all the while starts after the end.
    const double when = std::min(repetition.folded(time), trajectory->end());
    Vec3 place = pivot + (trajectory->system().structure().bobs[bob].hanger == Bob::Hanger::bar
                              ? Instant(*trajectory, when).poses()[bob].end
                              : trajectory->points_at(when)[bob + 1]);
    place.y = level.value_or(place.y);
    return place;
  }

  [[nodiscard]] Curve traced(const Context& context, Point (*seen)(Vec3)) const {
    const auto position = [&](double time) {
      context.check();
      return seen(at(time));
    };
    // The step resolves the motion, so nothing happens within a few of them.
    return trace(position, span.low, span.high, tolerance, 8 * trajectory->stepping().step);
  }
};

Curve trace_flat(const Context& context, const BobPath& path) { return path.traced(context, flat); }

/// It has a vertex wherever the view from the front, or that from the side, needs one.
std::vector<TrailCurve::Vertex> trace_in_depth(const Context& context, const BobPath& path) {
  std::vector<double> times;
  for (const Curve& view : {path.traced(context, flat), path.traced(context, [](Vec3 v) {
                              return Point{v.z, v.y};
                            })}) {
    for (const Vertex& vertex : view) times.push_back(vertex.time);
  }
  std::ranges::sort(times);
  times.erase(std::unique(times.begin(), times.end()), times.end());
  std::vector<TrailCurve::Vertex> vertices;
  vertices.reserve(times.size());
  for (const double time : times) vertices.push_back({path.at(time), time});
  return vertices;
}

constexpr CachedFunction flat_trail{"trail", keep::in_memory, trace_flat};
constexpr CachedFunction trail_in_depth{"trail in depth", keep::in_memory, trace_in_depth};

}  // namespace

TrailCurve::TrailCurve(const PictureBuilder& builder, const Viewport& viewport, MemberId id, std::size_t bob,
                       Range span, std::optional<double> level) {
  const BobPath path{builder.motion.trajectory(id),
                     builder.scene.pendulums[id.pendulum].pivot,
                     bob,
                     span,
                     trail_tolerance / viewport.largest_scale(),
                     builder.scene.repetition(),
                     level};
  if (viewport.is_flat()) {
    resting_.emplace_back(Projection(), Sight{flat_trail(builder.context, path).value});
    return;
  }
  in_depth_ = trail_in_depth(builder.context, path).value;
  for (const Projection& projection : viewport.resting_projections())
    resting_.emplace_back(projection, seen_by(projection, span));
}

TrailCurve::Sight TrailCurve::seen_by(const Projection& projection, Range times) const {
  for (const auto& [known, sight] : resting_) {
    if (known == projection) return sight;
  }
  const std::vector<Vertex>& all = *in_depth_;
  auto first = std::ranges::upper_bound(all, times.low, {}, &Vertex::time);
  auto end = std::ranges::upper_bound(all, times.high, {}, &Vertex::time);
  if (first != all.begin()) --first;
  if (end != all.end()) ++end;
  Curve curve;
  curve.reserve(end - first);
  double farthest = INFINITY;
  for (const Vertex& vertex : std::span(first, end)) {
    curve.push_back({projection(vertex.at), vertex.time, curve.empty()});
    farthest = std::min(farthest, projection.depth(vertex.at));
  }
  return {std::make_shared<const Curve>(std::move(curve)), farthest};
}

}  // namespace pendula
