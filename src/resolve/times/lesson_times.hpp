#pragma once

#include <cstddef>

#include <string>
#include "scene/lesson.hpp"
#include "toml/document.hpp"

namespace pendula {

/// The keys of a lesson's file that are outside its chapters, with their times settled. Those count from the
/// start of chapter `first`, and may name the chapters before `end` and all that has a name in only one of
/// them.
[[nodiscard]] Node with_lesson_times(const Node& document, std::size_t first, std::size_t end,
                                     Lesson& lesson);

/// The same for the value of a flag, which counts from the start of the first chapter that is shown.
[[nodiscard]] double time_in_lesson(const Lesson& lesson, const std::string& text, const std::string& flag);

}  // namespace pendula
