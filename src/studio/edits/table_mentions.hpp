#pragma once

#include <optional>
#include <string>

#include "studio/edits/lesson_texts.hpp"

// Keeps the times and animations that name a line or an element true. Each throws an InputError if that
// cannot be.
namespace pendula {

/// With no name, they go by its number.
void rename_in_times(LessonTexts& texts, const Target& table, const std::optional<std::string>& name);
/// It is refused while any of them means that table.
void remove_from_times(LessonTexts& texts, const Target& table);

}  // namespace pendula
