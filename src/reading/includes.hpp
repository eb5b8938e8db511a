// How a lesson's files become one document.
#pragma once

#include "keys/table.hpp"

namespace pendula {

/// What a lesson that another includes has beside its chapters, and the chapters that it became.
struct IncludedLesson {
  Node lesson;
  std::size_t first_chapter = 0;
  std::size_t end_chapter = 0;
};

/// Puts the keys of each chapter's `scene` under the chapter's own, and a lesson's chapters in place of the
/// one that names it.
[[nodiscard]] std::vector<IncludedLesson> include_scenes(Node& lesson, Reading& reading);

/// Gives a name to each chapter that has none, and returns them all.
std::vector<std::string> name_chapters(Node& lesson);

/// Whether a lesson takes this key beside its chapters.
[[nodiscard]] bool is_lesson_key(std::string_view key);

/// Throws for a key that belongs in a chapter.
void check_lesson_keys(const Node& lesson);
/// What a lesson's chapters inherit.
[[nodiscard]] Node defaults_of(const Node& lesson);

}  // namespace pendula
