#pragma once

#include <optional>
#include <string>

#include "studio/edits/lesson_texts.hpp"

namespace pendula {

// Gestures after which all that names a pendulum still means the same one, in every chapter and file. Each
// throws an InputError if that cannot be. A pendulum with no name has its number for one.

/// With no name, it goes back to its number.
void rename_pendulum(LessonTexts& texts, const Target& table, const std::optional<std::string>& name);

/// It is refused while anything is of that pendulum, by name or by default.
void remove_pendulum(LessonTexts& texts, const Target& table);

/// Makes way for one more pendulum at the end of a chapter's. Returns the name that it must be given, unless
/// its number will do.
[[nodiscard]] std::optional<std::string> make_way_for_pendulum(LessonTexts& texts, std::size_t chapter);

/// Where it first appears. Throws an InputError if no pendulum has that table.
[[nodiscard]] const Pendulum& pendulum_with_table(const LessonTexts& texts, const Target& table);

}  // namespace pendula
