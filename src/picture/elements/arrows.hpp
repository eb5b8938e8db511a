#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "elements/annotation.hpp"
#include "picture/builder.hpp"
#include "picture/stage/region.hpp"

namespace pendula {

// Velocities, accelerations and forces as arrows.

/// One arrow at a moment, in metres from the pivot's rest.
struct ArrowPose {
  Vec3 from;
  Vec3 vector;
  /// For a component, the whole that it is a part of.
  std::optional<Vec3> whole;
};

struct Arrow {
  std::function<ArrowPose(double sim_time)> at;
  Text label;
};

/// The direction of a bob from the point that it hangs from, counter-clockwise from straight down.
[[nodiscard]] double hanging_angle(const Instant& now, std::size_t bob);

/// What one metre of an annotation's arrows stands for: newtons, m/s², or m/s.
[[nodiscard]] double arrow_scale(const Annotation& annotation, const PictureBuilder& builder);

/// An annotation's arrows for one link: the whole, any that goes with it, and then the components.
[[nodiscard]] std::vector<Arrow> arrows_of(const Annotation& annotation, const Motion& motion, MemberId id,
                                           std::size_t link, double scale);

/// Holds every arrow of these pendulums but their velocities.
[[nodiscard]] StageRegion arrow_extent(const std::vector<std::size_t>& pendulums,
                                       const PictureBuilder& builder);

}  // namespace pendula
