#pragma once

#include "scene/scene.hpp"

namespace pendula {

/// The text with the scene's names for colours resolved. Throws for broken markup, or a name that is no
/// colour.
[[nodiscard]] Text with_scene_colors(const Text& text, const Scene& scene);

/// The colour that stands for a pendulum in legends and plots: that of its trail.
[[nodiscard]] inline Color color_of(const Scene& scene, MemberId id) {
  return scene.pendulums[id.pendulum].trail.color.value_or(scene.member(id).colors.back());
}

}  // namespace pendula
