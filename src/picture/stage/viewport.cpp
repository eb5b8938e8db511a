#include "picture/stage/viewport.hpp"

#include <numbers>
#include "base/fingerprint.hpp"

namespace pendula {
namespace {

const Shot& shot_of(const Camera& camera, std::size_t number) {
  return number > 0 ? camera.moves[number - 1].shot : camera.shot;
}

Stance stance_for(const Shot& shot, const StageRegion& region, const Camera& camera) {
  Stance stance{shot.center ? Vec3(*shot.center) : region.center(), shot.azimuth, shot.elevation};
  if (region.deep.empty() && stance == Stance{stance.focus} && camera.orbit == 0) return stance;
  double radius = 0;
  for (const Vec3 point : region.outer_points()) radius = std::max(radius, norm(point - stance.focus));
  stance.nearness = 1 / shot.distance.value_or(radius > 0 ? 4 * radius : INFINITY);
  return stance;
}

}  // namespace

Framing::Framing(const Camera& camera, const StageRegion& region, double duration) {
  constexpr int looks = 72;
  const double turn = std::clamp(camera.orbit * duration, -2 * std::numbers::pi, 2 * std::numbers::pi);
  for (std::size_t number = 0; number <= camera.moves.size(); ++number) {
    Aim& aim = aims.emplace_back(Aim{stance_for(shot_of(camera, number), region, camera)});
    for (int i = 0; i <= (turn != 0 ? looks : 0); ++i) {
      Stance turned = aim.stance;
      turned.azimuth += turn * i / looks;
      aim.seen.include(region.seen_by(Projection(turned)));
    }
  }
}

Box Framing::all_seen() const {
  Box all;
  for (const Aim& aim : aims) all.include(aim.seen);
  return all;
}

double Framing::scale_for(Box seen, const Box& area) const {
  if (!sideways.extents.empty())
    seen.right = std::min(seen.right, seen.left + std::max(1.1 * sideways.widest, seen.width() / 3));
  return scale_to_fit(seen, area);
}

Viewport::Viewport(const Scene& scene, const Motion& motion, const Camera& camera, const Areas& areas,
                   Framing framing, double most_scale)
    : scene_(scene),
      motion_(motion),
      camera_(camera),
      areas_(areas),
      framing_(std::move(framing)),
      most_scale_(most_scale) {
  const Box seen = framing_.aims[0].seen;
  const double width = areas_.fit.width() / std::min(framing_.scale_for(seen, areas_.fit), most_scale_);
  if (!framing_.sideways.extents.empty() && width < 0.999 * seen.width())
    pan_ = std::make_shared<const Pan>(framing_.sideways, Range{seen.left, seen.right}, width);
  framing_.sideways.extents.resize(std::min<std::size_t>(framing_.sideways.extents.size(), 1));
}

Viewport::View Viewport::view_of(std::size_t number, double sim_time) const {
  const Shot& shot = shot_of(camera_, number);
  auto [stance, seen] = framing_.aims[number];
  const Point full_center = areas_.full.center();
  const double fitted_scale = std::min(framing_.scale_for(seen, areas_.fit), most_scale_);
  double scale = shot.height ? areas_.full.height() / *shot.height : fitted_scale;
  if (shot.follow) {
    const auto& [id, bob] = *shot.follow;
    stance.focus = framing_.held_focus.value_or(scene_.pendulums[id.pendulum].pivot +
                                                motion_[id].points_at(sim_time)[bob + 1]);
    return {flat(stance.focus), scale * shot.zoom, stance};
  }
  if (!shot.center) {
    scale *= shot.zoom;
    const Point aim{pan_ ? pan_->at(sim_time) : seen.center().x, seen.center().y};
    return {aim + (1 / scale) * (full_center - areas_.fit.center()), scale, stance};
  }
  const Point center = flat(*shot.center);
  if (!shot.height) {
    const Box world = seen.moved(-1 * center);
    const Box area = areas_.fit.moved(-1 * full_center);
    scale = INFINITY;
    for (const auto side : {&Box::left, &Box::top, &Box::right, &Box::bottom}) {
      const double outward = side == &Box::left || side == &Box::top ? -1 : 1;
      if (outward * (world.*side) > 0 && outward * (area.*side) > 0)
        scale = std::min(scale, area.*side / (world.*side));
    }
    if (std::isinf(scale)) scale = fitted_scale;
  }
  return {center, scale * shot.zoom, stance};
}

double Viewport::largest_scale() const {
  double largest = 0;
  for (std::size_t number = 0; number < framing_.aims.size(); ++number)
    largest = std::max(largest, view_of(number, 0).scale);
  return largest;
}

Lens Viewport::at(double time, double sim_time) const {
  const auto next = std::ranges::upper_bound(camera_.moves, time, {}, &Camera::Move::at);
  const std::size_t begun = next - camera_.moves.begin();
  View view = view_of(begun, sim_time);
  if (begun > 0 && time < next[-1].at + next[-1].ease) {
    const View from = view_of(begun - 1, sim_time);
    const double share = smoothstep((time - next[-1].at) / next[-1].ease);
    // Zooming looks steady when the scale changes by equal factors.
    view = {between(from.center, view.center, share), from.scale * std::pow(view.scale / from.scale, share),
            from.stance.towards(view.stance, share)};
  }
  view.stance.azimuth += camera_.orbit * time;
  return {Projection(view.stance), {areas_.full.center() - view.scale * view.center, view.scale}};
}

bool Viewport::is_flat() const {
  return camera_.orbit == 0 && std::ranges::all_of(framing_.aims, [](const Framing::Aim& aim) {
           return Projection(aim.stance).is_front();
         });
}

std::vector<Projection> Viewport::resting_projections() const {
  std::vector<Projection> all;
  for (std::size_t number = 0; camera_.orbit == 0 && number < framing_.aims.size(); ++number) {
    const Projection one(framing_.aims[number].stance);
    if (!shot_of(camera_, number).follow && std::ranges::count(all, one) == 0) all.push_back(one);
  }
  return all;
}

}  // namespace pendula
