#pragma once

#include <functional>
#include "scene/lesson.hpp"

namespace pendula {

// A resolved lesson never changes. These make another from it.

/// With its size, rate, quality or background changed. A loop is fitted to the new frames.
[[nodiscard]] Lesson with_video(Lesson lesson, const std::function<void(Video&)>& change);

/// How closely a preview follows the video.
enum class Fidelity {
  /// The quickest first look: few members of crowds, few cells of maps, and RK4 for the exact method.
  coarse,
  /// As many members and cells as play in real time, and no motion blur.
  moving,
  exact
};

/// As a preview shows it.
[[nodiscard]] Lesson preview_of(Lesson lesson, Fidelity fidelity, Size size);
/// With every pendulum on screen from its start, so that this can be dragged. Those that take their sizes
/// from their motion keep the sizes that they had `before` the drag, so that the camera keeps still.
[[nodiscard]] Lesson posed(Lesson lesson, const Lesson& before);
/// Whether a preview would differ from it in more than its size.
[[nodiscard]] bool is_above_fidelity(const Scene& scene, Fidelity fidelity);

}  // namespace pendula
