#pragma once

#include "motion/motion.hpp"
#include "shapes/geometry.hpp"

namespace pendula {

/// The world from the front, in metres with y down, which a Transform takes to pixels.
constexpr Point flat(Vec3 v) { return {v.x, -v.y}; }

/// Holds every place that these pendulums have the energy to reach, in flat() metres.
[[nodiscard]] Box reachable(const Scene& scene, const std::vector<std::size_t>& pendulums,
                            bool from_any_start = false);

/// Holds these pendulums and their trails wherever the video shows them. A crowd may be anywhere it can
/// reach.
[[nodiscard]] Box shown_region(const Scene& scene, const Motion& motion,
                               const std::vector<std::size_t>& pendulums, const Context& context);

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

  /// `world` is what must fit, and `most_scale` limits the pixels per metre that fitting gives.
  Viewport(const Scene& scene, const Motion& motion, const Camera& camera, const Areas& areas,
           const Box& world, double most_scale);

  [[nodiscard]] const Box& clip() const { return areas_.clip; }

  /// The most pixels per metre at any time.
  [[nodiscard]] double largest_scale() const;
  [[nodiscard]] Transform at(double time, double sim_time) const;

 private:
  struct View {
    Point center;
    double scale;
  };
  [[nodiscard]] View view_of(const Shot& shot, double sim_time) const;

  const Scene& scene_;
  const Motion& motion_;
  const Camera& camera_;
  Areas areas_;
  Box world_;
  double fitted_scale_;
};

}  // namespace pendula
