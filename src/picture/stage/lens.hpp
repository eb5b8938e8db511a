#pragma once

#include <algorithm>
#include "physics/vectors.hpp"
#include "shapes/geometry.hpp"

namespace pendula {

/// The world from the front, in metres with y down, which a Transform takes to pixels.
constexpr Point flat(Vec3 v) { return {v.x, -v.y}; }

/// Where a camera stands.
struct Stance {
  /// The point that it turns about. Things as far away as this have their true size.
  Vec3 focus;
  double azimuth = 0;
  double elevation = 0;
  /// One over its distance from the focus. With 0 there is no perspective.
  double nearness = 0;

  [[nodiscard]] Stance towards(const Stance& other, double share) const;
  bool operator==(const Stance&) const = default;
};

/// Takes the world to flat() metres as a camera sees it. The focus stays where it is from the front.
class Projection {
 public:
  Projection() = default;
  explicit Projection(const Stance& stance);

  [[nodiscard]] const Stance& stance() const { return stance_; }
  /// Whether it is flat() itself.
  [[nodiscard]] bool is_front() const { return is_front_; }
  /// How far a point is in front of the focus.
  [[nodiscard]] double depth(Vec3 point) const { return dot(point - stance_.focus, toward_); }
  /// What comes up to the camera, or passes it, stops growing.
  [[nodiscard]] double magnification(Vec3 point) const {
    return 1 / std::max(1 - depth(point) * stance_.nearness, 0.05);
  }
  [[nodiscard]] Point operator()(Vec3 point) const {
    if (is_front_) return flat(point);
    const Vec3 way = point - stance_.focus;
    return flat(stance_.focus) + magnification(point) * Point{dot(way, right_), -dot(way, up_)};
  }
  /// All that it takes to one point.
  [[nodiscard]] Ray ray_through(Point seen) const;

  [[nodiscard]] const Stance& fields() const { return stance_; }
  bool operator==(const Projection& other) const { return stance_ == other.stance_; }

 private:
  Stance stance_;
  bool is_front_ = true;
  Vec3 right_{{1, 0}};
  Vec3 up_{{0, 1}};
  Vec3 toward_{{}, 1};
};

/// Takes the world to pixels.
struct Lens {
  Projection projection;
  Transform transform;

  [[nodiscard]] Point operator()(Vec3 point) const { return transform(projection(point)); }
  /// The pixels in a metre, at the distance of the focus.
  [[nodiscard]] double scale() const { return transform.scale; }
  bool operator==(const Lens&) const = default;
};

}  // namespace pendula
