#include "picture/camera.hpp"

#include "base/fingerprint.hpp"
#include "cache/cached_function.hpp"

namespace pendula {
namespace {

Box find_region(const Context& context, const Cached<Trajectory>& trajectory, Range times) {
  const int looks = static_cast<int>(std::clamp(times.width() / (8 * trajectory->stepping().step), 1.0, 2e5));
  Box box;
  for (int i = 0; i <= looks; ++i) {
    context.check();
    for (const Vec3 joint : trajectory->points_at(times.at(1.0 * i / looks))) box.include(flat(joint));
  }
  return box;
}
constexpr CachedFunction visited_region{"region", keep::on_disk_if_slow, find_region};

}  // namespace

Box reachable(const Scene& scene, const std::vector<std::size_t>& pendulums, bool from_any_start) {
  Box world;
  for (const std::size_t index : pendulums) {
    const Pendulum& pendulum = scene.pendulums[index];
    const auto include = [&](const System& system, const State& start) {
      // The errors of explicit Euler can add any amount of energy.
      const auto [low, high] = system.region(start, from_any_start || pendulum.method == Method::euler);
      world.include(Box{low.x, -high.y, high.x, -low.y}.moved(flat(pendulum.pivot)));
    };
    for (const Member& member : pendulum.members) include(*member.system, member.start);
    constexpr int looks = 100;
    for (int i = 0; pendulum.is_crowd() && i < looks; ++i)
      include(pendulum.system(), pendulum.ensemble->start_of(pendulum.ensemble->count / looks * i));
  }
  // Nothing has no width, not even a pendulum that hangs still.
  return world.grown(world.height() / 200);
}

Box shown_region(const Scene& scene, const Motion& motion, const std::vector<std::size_t>& pendulums,
                 const Context& context) {
  Box world;
  std::vector<MemberId> ids;
  for (const std::size_t index : pendulums) {
    const Pendulum& pendulum = scene.pendulums[index];
    if (pendulum.is_crowd()) world.include(reachable(scene, {index}));
    for (std::size_t m = 0; !pendulum.is_crowd() && m < pendulum.members.size(); ++m)
      ids.push_back({index, m});
  }
  std::vector<decltype(visited_region)::Call> calls;
  calls.reserve(ids.size());
  for (const MemberId id : ids) calls.emplace_back(motion.trajectory(id), shown_times(scene, id));
  const auto regions = visited_region.each(context, "finding ranges", calls);
  for (std::size_t i = 0; i < ids.size(); ++i)
    world.include(regions[i]->moved(flat(scene.pendulums[ids[i].pendulum].pivot)));
  return world.grown(std::max(world.width(), world.height()) / 200);
}

Viewport::Viewport(const Scene& scene, const Motion& motion, const Camera& camera, const Areas& areas,
                   const Box& world, double most_scale)
    : scene_(scene),
      motion_(motion),
      camera_(camera),
      areas_(areas),
      world_(world),
      fitted_scale_(std::min(scale_to_fit(world_, areas.fit), most_scale)) {}

Viewport::View Viewport::view_of(const Shot& shot, double sim_time) const {
  const Point full_center = areas_.full.center();
  double scale = shot.height ? areas_.full.height() / *shot.height : fitted_scale_;
  if (shot.follow) {
    const auto& [id, bob] = *shot.follow;
    return {flat(scene_.pendulums[id.pendulum].pivot + motion_[id].points_at(sim_time)[bob + 1]),
            scale * shot.zoom};
  }
  if (!shot.center) {
    scale *= shot.zoom;
    return {world_.center() + (1 / scale) * (full_center - areas_.fit.center()), scale};
  }
  const Point center = flat(*shot.center);
  if (!shot.height) {
    const Box world = world_.moved(-1 * center);
    const Box area = areas_.fit.moved(-1 * full_center);
    scale = INFINITY;
    for (const auto side : {&Box::left, &Box::top, &Box::right, &Box::bottom}) {
      const double outward = side == &Box::left || side == &Box::top ? -1 : 1;
      if (outward * (world.*side) > 0 && outward * (area.*side) > 0)
        scale = std::min(scale, area.*side / (world.*side));
    }
    if (std::isinf(scale)) scale = fitted_scale_;
  }
  return {center, scale * shot.zoom};
}

double Viewport::largest_scale() const {
  double largest = view_of(camera_.shot, 0).scale;
  for (const Camera::Move& move : camera_.moves) largest = std::max(largest, view_of(move.shot, 0).scale);
  return largest;
}

Transform Viewport::at(double time, double sim_time) const {
  const auto next = std::ranges::upper_bound(camera_.moves, time, {}, &Camera::Move::at);
  const std::size_t begun = next - camera_.moves.begin();
  View view = view_of(begun > 0 ? camera_.moves[begun - 1].shot : camera_.shot, sim_time);
  if (begun > 0 && time < next[-1].at + next[-1].ease) {
    const View from = view_of(begun > 1 ? next[-2].shot : camera_.shot, sim_time);
    const double share = smoothstep((time - next[-1].at) / next[-1].ease);
    // Zooming looks steady when the scale changes by equal factors.
    view = {between(from.center, view.center, share), from.scale * std::pow(view.scale / from.scale, share)};
  }
  return {areas_.full.center() - view.scale * view.center, view.scale};
}

}  // namespace pendula
