#pragma once

#include <vector>
#include "motion/motion.hpp"
#include "picture/stage/lens.hpp"

namespace pendula {

/// A part of the world that a camera must keep in view.
struct StageRegion {
  /// Round what stays in the plane z = 0, in flat() metres.
  Box front;
  /// The outermost points of the rest.
  std::vector<Vec3> deep;

  void include(Vec3 point, bool is_deep);
  void include(const StageRegion& other, Vec2 shift = {});
  /// Those of its front too. All of it lies between them.
  [[nodiscard]] std::vector<Vec3> outer_points() const;
  /// The middle of the box round it.
  [[nodiscard]] Vec3 center() const;
  [[nodiscard]] Box seen_by(const Projection& projection) const;
};

/// Holds every place that these pendulums have the energy to reach. With `only_shown`, or for one that cannot
/// tell that, it holds them and their trails wherever the video shows them.
[[nodiscard]] StageRegion region_of(const Scene& scene, const Motion& motion,
                                    const std::vector<std::size_t>& pendulums, bool only_shown,
                                    const Context& context);

}  // namespace pendula
