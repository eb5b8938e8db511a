#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "motion/motion.hpp"
#include "picture/stage/lens.hpp"
#include "picture/stage/pan.hpp"
#include "picture/stage/region.hpp"
#include "shapes/geometry.hpp"

namespace pendula {

/// How a camera takes in a region.
struct Framing {
  struct Aim {
    Stance stance;
    /// All that must fit, as it is seen from there.
    Box seen;
  };

  /// For its first shot, and then for each move.
  std::vector<Aim> aims;
  /// It is empty unless the camera fills its height.
  SidewaysExtents sideways;
  /// In place of the bob that its first shot follows.
  std::optional<Vec3> held_focus;

  Framing(const Camera& camera, const StageRegion& region, double duration);

  [[nodiscard]] Box all_seen() const;
  /// The pixels per metre at which as much as must be seen at once fits an area.
  [[nodiscard]] double scale_for(Box seen, const Box& area) const;
};

/// One for each panel.
struct HeldCameras {
  std::vector<Framing> framings;
};

inline double scale_to_fit(const Box& world, const Box& area) {
  return std::min(area.width() / world.width(), area.height() / world.height());
}

/// A camera and the part of the frame that it fills.
class Viewport {
 public:
  struct Areas {
    /// What a shot's `center` and `height` refer to.
    Box full;
    /// Where all that can be reached must fit, if the shot leaves that open.
    Box fit;
    Box clip;
  };

  /// `most_scale` limits the pixels per metre that fitting gives.
  Viewport(const Scene& scene, const Motion& motion, const Camera& camera, const Areas& areas,
           Framing framing, double most_scale);

  [[nodiscard]] const Box& clip() const { return areas_.clip; }

  [[nodiscard]] bool pans() const { return pan_ != nullptr; }
  /// The most pixels per metre at any time.
  [[nodiscard]] double largest_scale() const;
  [[nodiscard]] Lens at(double time, double sim_time) const;
  /// Whether it always looks straight from the front, at things that have no depth.
  [[nodiscard]] bool is_flat() const;
  /// Those that it keeps for a while.
  [[nodiscard]] std::vector<Projection> resting_projections() const;

 private:
  struct View {
    Point center;
    double scale;
    Stance stance;
  };
  /// Before any move, or after one of them, counted from 1.
  [[nodiscard]] View view_of(std::size_t number, double sim_time) const;

  const Scene& scene_;
  const Motion& motion_;
  const Camera& camera_;
  Areas areas_;
  Framing framing_;
  double most_scale_;
  std::shared_ptr<const Pan> pan_;
};

}  // namespace pendula
