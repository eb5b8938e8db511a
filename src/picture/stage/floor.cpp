#include "picture/stage/floor.hpp"

#include <algorithm>
#include <cmath>
#include "picture/ticks.hpp"

namespace pendula {

LaidFloor::LaidFloor(const Instance<Floor>& floor, const StageRegion& region, const PictureBuilder& builder)
    : floor_(floor),
      schedule_(builder.schedule(floor.element)),
      unit_(builder.unit),
      theme_(builder.scene.theme),
      center_(region.center()) {
  double lowest = INFINITY;
  for (const Vec3 point : region.outer_points()) {
    lowest = std::min(lowest, point.y);
    radius_ = std::max(radius_, std::hypot(point.x - center_.x, point.z - center_.z));
  }
  const double size = std::max(2 * (center_.y - lowest), radius_);
  center_.y = floor.value.level.value_or(lowest - 0.08 * size);
  radius_ = floor.value.radius.value_or(1.1 * radius_ + 0.08 * size);
}

std::optional<LaidFloor> LaidFloor::under(StageRegion& region, const PictureBuilder& builder) {
  const std::vector<Instance<Floor>> floors = builder.scene.all<Floor>();
  if (floors.empty()) return std::nullopt;
  const LaidFloor floor(floors[0], region, builder);
  for (const Vec3 point : floor.circle(floor.center_, floor.radius_, 48)) region.include(point, true);
  return floor;
}

std::vector<Vec3> LaidFloor::circle(Vec3 center, double radius, int count) const {
  return circle_points({{center.x, level()}, center.z}, Vec2{radius, 0}, {{}, radius}, count);
}

void LaidFloor::draw(const Moment& moment, Solids& solids) const {
  const double opacity = schedule_.at(moment).level();
  if (opacity == 0) return;
  const auto add = [&](Item item) {
    solids.add(Solids::Layer::floor, 0, std::move(item)).owner = floor_.element.index;
  };
  const Path rim = solids.polygon(circle(center_, radius_, 180));
  add(filled(rim, floor_.value.color.faded(opacity)));
  // Lines that would be too close to tell apart are left out.
  const double spacing = floor_.value.grid.value_or(round_step(radius_ / 6));
  Path lines;
  for (const auto axis : {&Vec3::x, &Vec3::z}) {
    const double first = std::ceil((center_.*axis - radius_) / spacing);
    for (int i = 0; spacing > radius_ / 100 && (first + i) * spacing < center_.*axis + radius_; ++i) {
      Vec3 halfway = center_;
      halfway.*axis = (first + i) * spacing;
      Vec3 half;
      half.*(axis == &Vec3::x ? &Vec3::z : &Vec3::x) =
          std::sqrt(std::max(radius_ * radius_ - dot(halfway - center_, halfway - center_), 0.0));
      lines.segment(solids.lens(halfway - half), solids.lens(halfway + half));
    }
  }
  if (!lines.empty()) add(stroked(std::move(lines), 1.5 * unit_, theme_.ink.faded(0.1 * opacity)));
  add(stroked(rim, 2 * unit_, theme_.ink.faded(0.25 * opacity)));
}

void LaidFloor::add_shadow(const Posed& posed, const Moment& moment, Solids& solids) const {
  const double darkness =
      floor_.value.shadow * (theme_.dark ? 1 : 0.5) * posed.opacity * schedule_.at(moment).level();
  const Style& style = posed.pendulum.style;
  const auto below = [&](Vec3 point) { return Vec3({point.x, level()}, point.z); };
  for (std::size_t i = 0; darkness > 0 && i < posed.poses.size(); ++i) {
    const Bob& bob = posed.pendulum.structure().bobs[i];
    const BobPose& pose = posed.poses[i];
    if (style.show_rods && style.rod_width > 0 && bob.hanger != Bob::Hanger::none)
      solids.add_line(Solids::Layer::shadows, below(pose.hinge), below(pose.end),
                      1.5 * hanger_width(posed.pendulum, bob) * unit_, Color{}.faded(0.5 * darkness));
    if (!style.show_bobs || bob.shape == Bob::Shape::none || bob.hanger == Bob::Hanger::bar) continue;
    // Its edge is softer the higher the bob is.
    const double radius = (bob.shape == Bob::Shape::cart ? bob_extent(style, bob) * unit_
                                                         : posed.radius(i, unit_, solids.lens)) /
                          solids.lens.scale();
    const double blur = std::clamp(0.2 + 0.03 * (pose.place.y - level()) / radius, 0.2, 0.8);
    constexpr int rings = 6;
    for (int ring = 0; ring < rings; ++ring) {
      const double own = radius * (1.1 + blur * (2.0 * ring / (rings - 1) - 1));
      solids.add(Solids::Layer::shadows, 0,
                 filled(solids.polygon(circle(pose.place, own, 32)),
                        Color{}.faded(1 - std::pow(1 - 0.99 * darkness, 1.0 / rings))));
    }
  }
}

// Each panel lays it, since it is sized by the panel's pendulums and takes their shadows.
PictureBuilder::Finish prepare(const std::vector<Instance<Floor>>& /*floors*/, PictureBuilder& /*builder*/) {
  return [] {};
}

}  // namespace pendula
