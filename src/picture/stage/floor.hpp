#pragma once

#include <optional>
#include "elements/stage/floor.hpp"
#include "picture/builder.hpp"
#include "picture/stage/bodies.hpp"
#include "picture/stage/region.hpp"

namespace pendula {

/// The scene's floor, as it lies under one panel.
class LaidFloor {
 public:
  /// Nothing if the scene has none. `region` is all that stands over it, and gains the floor itself.
  [[nodiscard]] static std::optional<LaidFloor> under(StageRegion& region, const PictureBuilder& builder);

  [[nodiscard]] double level() const { return center_.y; }
  void draw(const Moment& moment, Solids& solids) const;
  void add_shadow(const Posed& posed, const Moment& moment, Solids& solids) const;

 private:
  LaidFloor(const Instance<Floor>& floor, const StageRegion& region, const PictureBuilder& builder);

  [[nodiscard]] std::vector<Vec3> circle(Vec3 center, double radius, int count) const;

  Instance<Floor> floor_;
  Schedule schedule_;
  double unit_;
  Theme theme_;
  Vec3 center_;
  double radius_ = 0;
};

}  // namespace pendula
