#pragma once

#include <vector>

#include "raster/vector.hpp"
#include "scene/lesson.hpp"

namespace pendula {

/// The pages that follow a chapter's picture in a handout: each step of each derivation, and then the script
/// as text. They are black on white, and have no footer yet.
[[nodiscard]] std::vector<VectorPage> pages_of_notes(const Chapter& chapter, const Context& context);

}  // namespace pendula
