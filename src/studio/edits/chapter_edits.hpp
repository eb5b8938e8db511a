#pragma once

#include <cstddef>

#include "studio/edits/removal.hpp"

// A chapter that carries on never comes to do so from another than before: it is given pendulums of its own
// instead.
namespace pendula {

/// Before a chapter is removed.
void free_heirs_of(LessonTexts& texts, const Target& chapter, Consequences& consequences);

/// To another position among the chapters of its file. Returns where it now is.
Target move_chapter(LessonTexts& texts, const Target& chapter, std::size_t to, Consequences& consequences);

}  // namespace pendula
