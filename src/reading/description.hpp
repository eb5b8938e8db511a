// A lesson as a viewer meets it, whatever way its files say it.
#pragma once

#include "base/record.hpp"
#include "scene/lesson.hpp"

namespace pendula {

/// What is known of a scene only once its motion is.
struct Resolved {
  double step = 0;
  /// As they are drawn, for each element and each pendulum.
  std::vector<Timing> elements;
  std::vector<Timing> pendulums;
  /// Digests of how each pendulum and each grid ends.
  std::vector<std::string> pendulum_motions;
  std::vector<std::string> grid_motions;
  /// For each element, whether only its times are to be recorded.
  std::vector<bool> masked;
};

/// Its pendulums, layout and elements, without their times.
[[nodiscard]] Record describe_looks(const Scene& scene);
/// Its encoding, the order of its chapters, and the sounds that run across them.
[[nodiscard]] Record describe_lesson(const Lesson& lesson);
[[nodiscard]] Record describe_chapter(const Lesson& lesson, std::size_t chapter, const Resolved& resolved);

}  // namespace pendula
