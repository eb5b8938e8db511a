#pragma once

#include <array>
#include <optional>
#include <vector>
#include "elements/stage/panel.hpp"
#include "elements/stage/scenery.hpp"
#include "picture/builder.hpp"
#include "picture/stage/region.hpp"
#include "picture/stage/solids.hpp"

namespace pendula {

/// A piece of scenery, as it moves with one member of its pendulum.
class MovingScenery {
 public:
  /// Those of a panel's pendulums. `region` gains all that they pass through.
  [[nodiscard]] static std::vector<MovingScenery> in(const Panel& panel, StageRegion& region,
                                                     const PictureBuilder& builder);

  void draw(const Moment& moment, Solids& solids) const;

 private:
  struct Pose {
    Vec3 at;
    Vec3 end;
    double radius = 0;
    double angle = 0;
  };

  MovingScenery(const Instance<Scenery>& scenery, MemberId of, const PictureBuilder& builder);

  [[nodiscard]] Pose pose_at(double sim_time) const;
  /// The ends of a rail, or points round anything else.
  [[nodiscard]] std::vector<Vec3> outline(const Pose& pose) const;
  /// Whether its pendulum's start has a say in where it is.
  [[nodiscard]] bool follows_the_motion() const;
  void draw_rail(const Pose& pose, const Color& color, Solids& solids) const;
  void draw_pulley(const Pose& pose, const Color& color, Solids& solids) const;

  Instance<Scenery> scenery_;
  const Pendulum* pendulum_;
  std::array<Schedule, 2> schedules_;
  double unit_;
  std::vector<Signal> at_;
  std::vector<Signal> end_;
  std::optional<Signal> radius_;
  std::optional<Signal> angle_;
};

}  // namespace pendula
