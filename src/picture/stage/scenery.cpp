#include "picture/stage/scenery.hpp"

#include <fmt/format.h>
#include <algorithm>
#include "expressions/trig.hpp"
#include "picture/stage/bodies.hpp"

namespace pendula {
namespace {

using Kind = Scenery::Kind;
constexpr auto scenery_layer = Solids::Layer::scenery;

}  // namespace

MovingScenery::MovingScenery(const Instance<Scenery>& scenery, MemberId of, const PictureBuilder& builder)
    : scenery_(scenery),
      pendulum_(&builder.scene.pendulums[of.pendulum]),
      schedules_{builder.schedule(scenery.element), builder.member_schedule(of)},
      unit_(builder.unit) {
  const auto signal_of = [&](const Quantity& quantity) {
    Signal signal = builder.motion.signal(quantity, {of, of});
    if (!signal.subject) return signal;
    // Its places count from the pivot, so those of the bobs must too.
    PlacedMotion from_pivot = *signal.subject;
    from_pivot.pivot = {};
    signal.subject = std::make_shared<const PlacedMotion>(from_pivot);
    return signal;
  };
  for (const Quantity& part : scenery.value.at) at_.push_back(signal_of(part));
  for (const Quantity& part : scenery.value.end) end_.push_back(signal_of(part));
  if (scenery.value.radius) radius_ = signal_of(*scenery.value.radius);
  if (scenery.value.angle) angle_ = signal_of(*scenery.value.angle);
}

std::vector<MovingScenery> MovingScenery::in(const Panel& panel, StageRegion& region,
                                             const PictureBuilder& builder) {
  std::vector<MovingScenery> all;
  for (const Instance<Scenery>& scenery : builder.scene.all<Scenery>()) {
    if (std::ranges::count(panel.pendulums, scenery.value.of.pendulum) == 0) continue;
    for (const MemberId id : builder.scene.members_for(scenery.value.of)) {
      const MovingScenery& one = all.emplace_back(MovingScenery(scenery, id, builder));
      const int looks = one.follows_the_motion() ? 200 : 0;
      for (int i = 0; i <= looks; ++i) {
        const double time = shown_times(builder.scene, id).at(i / 200.0);
        for (const Vec3 point : one.outline(one.pose_at(time))) {
          if (!std::isfinite(dot(point, point)))
            throw InputError(scenery.element.where,
                             fmt::format("a number of this scenery is not finite at {:.4g} s", time),
                             "check its expressions");
          region.include(point, !region.deep.empty());
        }
      }
    }
  }
  return all;
}

bool MovingScenery::follows_the_motion() const {
  const auto varies = [&](const Signal& signal) {
    return std::ranges::any_of(signal.quantity.terms(), [&](const Quantity& term) {
      return !pendulum_->structure().find_parameter(term.variable.name());
    });
  };
  return std::ranges::any_of(at_, varies) || std::ranges::any_of(end_, varies) ||
         (radius_ && varies(*radius_)) || (angle_ && varies(*angle_));
}

MovingScenery::Pose MovingScenery::pose_at(double sim_time) const {
  return {pendulum_->pivot + vector_at(at_, sim_time), pendulum_->pivot + vector_at(end_, sim_time),
          radius_ ? (*radius_)(sim_time) : 0, angle_ ? (*angle_)(sim_time) : 0};
}

std::vector<Vec3> MovingScenery::outline(const Pose& pose) const {
  const auto [sin, cos] = sin_cos(pose.angle);
  const double radius = pose.radius;
  switch (scenery_.value.kind) {
    case Kind::rail: return {pose.at, pose.end};
    case Kind::hoop: return circle_points(pose.at, radius * Vec3({cos, 0}, sin), Vec2{0, radius}, 120);
    case Kind::pulley: return circle_points(pose.at, radius * Vec2{cos, sin}, radius * Vec2{-sin, cos}, 60);
    case Kind::magnet: break;
  }
  return circle_points(pose.at, Vec2{radius, 0}, {{}, radius}, 48);
}

void MovingScenery::draw_rail(const Pose& pose, const Color& color, Solids& solids) const {
  const double width = scenery_.value.width * unit_;
  Vec3 drop;
  for (const Bob& bob : pendulum_->structure().bobs) {
    const Vec2 along = (pose.end - pose.at).xy();
    if (bob.shape != Bob::Shape::cart || along.x == 0) continue;
    // A cart's place is on the line, and its wheels are on the rail.
    drop = std::copysign((cart_clearance(pendulum_->style, bob) * unit_ + width / 2) / solids.lens.scale() /
                             norm(along),
                         along.x) *
           Vec2{along.y, -along.x};
  }
  const int pieces = solids.lens.projection.is_front() ? 1 : 32;
  const auto point = [&](int i) { return pose.at + drop + 1.0 * i / pieces * (pose.end - pose.at); };
  for (int i = 0; i < pieces; ++i) solids.add_line(scenery_layer, point(i), point(i + 1), width, color);
}

void MovingScenery::draw_pulley(const Pose& pose, const Color& color, Solids& solids) const {
  const std::vector<Vec3> rim = outline(pose);
  const double width = scenery_.value.width * unit_ * solids.magnification(pose.at);
  const double depth = solids.depth(pose.at);
  Path spokes;
  for (std::size_t i = 0; i < rim.size(); i += rim.size() / 5)
    spokes.segment(solids.lens(pose.at), solids.lens(rim[i]));
  solids.add(scenery_layer, depth, filled(solids.polygon(rim), color.faded(0.18)));
  solids.add(scenery_layer, depth, stroked(std::move(spokes), width / 2, color));
  solids.add(scenery_layer, depth, stroked(solids.polygon(rim), width, color));
  solids.add(scenery_layer, depth, filled(Path().circle(solids.lens(pose.at), 1.5 * width), color));
}

void MovingScenery::draw(const Moment& moment, Solids& solids) const {
  const double opacity = schedules_[0].at(moment).level() * schedules_[1].at(moment).level();
  const Scenery& scenery = scenery_.value;
  const Pose pose = pose_at(moment.sim_time);
  const std::vector<Vec3> ring = outline(pose);
  if (opacity == 0 || !std::isfinite(dot(ring[0], ring[1]))) return;
  const Color color = scenery.color.faded(opacity);
  Solids own(solids.lens, solids.clip);
  if (scenery.kind == Kind::magnet) {
    own.add_prism(scenery_layer, own.depth(pose.at), ring, Vec2{0, -0.6 * pose.radius}, color);
  } else if (scenery.width == 0) {
    return;
  } else if (scenery.kind == Kind::rail) {
    draw_rail(pose, color, own);
  } else if (scenery.kind == Kind::pulley) {
    draw_pulley(pose, color, own);
  } else if (own.lens.projection.is_front()) {
    own.add(scenery_layer, 0, stroked(own.polygon(ring), scenery.width * unit_, color));
  } else {
    // Each piece is set back a little, so that a bead on the hoop lies over it.
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const Vec3 next = ring[(i + 1) % ring.size()];
      own.add(scenery_layer, own.depth(ring[i]) - 0.15 * pose.radius,
              stroked(Path().segment(own.lens(ring[i]), own.lens(next)),
                      scenery.width * unit_ * own.magnification(next), color));
    }
  }
  solids.add_all(scenery_layer, std::move(own), scenery_.element.index);
}

// Each panel draws it among its pendulums, so that the two are sorted by depth together.
PictureBuilder::Finish prepare(const std::vector<Instance<Scenery>>& /*scenery*/,
                               PictureBuilder& /*builder*/) {
  return [] {};
}

}  // namespace pendula
