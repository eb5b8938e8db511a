#pragma once

#include <cmath>
#include <tuple>

namespace pendula {

/// Metres, y up.
struct Vec2 {
  double x = 0;
  double y = 0;
  bool operator==(const Vec2&) const = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator*(double scale, Vec2 v) { return {scale * v.x, scale * v.y}; }
constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
inline double norm(Vec2 v) { return std::sqrt(v.x * v.x + v.y * v.y); }

/// The same with z, towards the viewer.
struct Vec3 {
  double x = 0;
  double y = 0;
  double z = 0;

  constexpr Vec3() = default;
  constexpr Vec3(Vec2 in_plane, double depth = 0) : x(in_plane.x), y(in_plane.y), z(depth) {}

  [[nodiscard]] constexpr Vec2 xy() const { return {x, y}; }
  [[nodiscard]] auto fields() const { return std::tie(x, y, z); }
  bool operator==(const Vec3&) const = default;
};

constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.xy() + b.xy(), a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.xy() - b.xy(), a.z - b.z}; }
constexpr Vec3 operator*(double scale, Vec3 v) { return {scale * v.xy(), scale * v.z}; }
constexpr double dot(Vec3 a, Vec3 b) { return dot(a.xy(), b.xy()) + a.z * b.z; }
inline double norm(Vec3 v) { return std::sqrt(v.x * v.x + v.y * v.y + v.z * v.z); }

/// A line of sight. By default it is that of a viewer far in front.
struct Ray {
  Vec3 through;
  /// Its length is 1.
  Vec3 direction{{}, -1};
};

/// A rectangle, as seen from the front.
struct WorldBox {
  Vec2 low;
  Vec2 high;
};

}  // namespace pendula
