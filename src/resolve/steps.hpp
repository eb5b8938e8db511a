#pragma once

#include "base/context.hpp"
#include "motion/steps.hpp"
#include "scene/lesson.hpp"

namespace pendula {

/// The time steps of a chapter. Pendulums that it carries on keep theirs, since a chaotic motion would
/// otherwise jump at the cut. Where one must jump all the same, there is a warning.
[[nodiscard]] Steps resolve_steps(const Lesson& lesson, std::size_t chapter, const Context& context);
/// The same for one that is still being resolved, and has no scene yet.
[[nodiscard]] Steps resolve_steps(const Lesson& lesson, const Chapter& own, const Scene& scene,
                                  const Context& context);

}  // namespace pendula
