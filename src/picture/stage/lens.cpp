#include "picture/stage/lens.hpp"

#include <cmath>
#include "expressions/trig.hpp"

namespace pendula {

Stance Stance::towards(const Stance& other, double share) const {
  return {focus + share * (other.focus - focus), std::lerp(azimuth, other.azimuth, share),
          std::lerp(elevation, other.elevation, share), std::lerp(nearness, other.nearness, share)};
}

Projection::Projection(const Stance& stance) {
  if (stance == Stance{stance.focus}) return;
  const SinCos<double> round = sin_cos(stance.azimuth);
  const SinCos<double> rise = sin_cos(stance.elevation);
  stance_ = stance;
  is_front_ = false;
  right_ = {{round.cos, 0}, -round.sin};
  up_ = {{-round.sin * rise.sin, rise.cos}, -round.cos * rise.sin};
  toward_ = {{round.sin * rise.cos, rise.sin}, round.cos * rise.cos};
}

Ray Projection::ray_through(Point seen) const {
  const Point off = seen - flat(stance_.focus);
  const Vec3 across = off.x * right_ - off.y * up_;
  const Vec3 way = stance_.nearness * across - toward_;
  return {stance_.focus + across, 1 / norm(way) * way};
}

}  // namespace pendula
