#pragma once

#include <optional>
#include <string>

#include "studio/edits/lesson_texts.hpp"

namespace pendula {

// Gestures after which a marker still means the same plot, and a golden mask the same element and chapter.
// Each throws an InputError if that cannot be.

/// For an element or a chapter. With no name, it goes back to the one that it has by default.
void rename_table(LessonTexts& texts, const Target& table, const std::optional<std::string>& name);

/// For an element or a chapter in a list. It is refused while anything means that one.
void remove_table(LessonTexts& texts, const Target& table);

/// To another position in its list. It ends the step, and returns where the table now is.
Target move_table(LessonTexts& texts, const Target& table, std::size_t to);

}  // namespace pendula
