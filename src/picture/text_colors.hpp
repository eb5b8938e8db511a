#pragma once

#include "scene/scene.hpp"

namespace pendula {

/// The text with the scene's names for colours resolved. Throws for broken markup, or a name that is no
/// colour.
[[nodiscard]] Text with_scene_colors(const Text& text, const Scene& scene);

}  // namespace pendula
