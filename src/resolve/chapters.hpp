#pragma once

#include "reading/includes.hpp"
#include "resolve/scene_resolver.hpp"
#include "scene/lesson.hpp"

namespace pendula {

/// Reads a document whose files have been included. Its chapters gain what they inherit.
void resolve_chapters(Node& document, const std::vector<IncludedLesson>& included,
                      const Surroundings& surroundings, Reading& reading, Lesson& lesson);

}  // namespace pendula
