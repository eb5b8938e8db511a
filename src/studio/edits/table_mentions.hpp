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

/// Where an item of a list is, once the one at `from` has gone to `to`.
[[nodiscard]] inline std::size_t position_after_move(std::size_t own, std::size_t from, std::size_t to) {
  return own == from ? to : own + (own >= to && own < from ? 1 : 0) - (own <= to && own > from ? 1 : 0);
}

/// Before a table goes to another position in its list.
void renumber_in_times(LessonTexts& texts, const Target& target, std::size_t to);

}  // namespace pendula
