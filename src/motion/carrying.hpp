#pragma once

#include "base/context.hpp"
#include "scene/lesson.hpp"

namespace pendula {

/// A chapter's scene, ready for its motion to be computed. Pendulums that it carries on keep their steps,
/// since a chaotic motion would otherwise jump at the cut. Where one must jump all the same, the scene gains
/// a warning.
[[nodiscard]] Scene scene_to_move(const Lesson& lesson, std::size_t chapter, const Context& context);

}  // namespace pendula
