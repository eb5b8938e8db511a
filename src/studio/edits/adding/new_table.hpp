#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "studio/edits/lesson_texts.hpp"

// Writes one table into a chapter of a lesson that loads, so that what was there keeps its meaning.
namespace pendula {

/// Each is "key = value".
using Entries = std::vector<std::string>;

[[nodiscard]] Node table_of_entries(const Entries& entries);

[[nodiscard]] const Scene& scene_in(const LessonTexts& texts, std::size_t chapter);

/// The file's top level or the chapter's table that has the list, since a list in another would hide it.
[[nodiscard]] Target list_in(const LessonTexts& texts, std::size_t chapter, const std::string& name);

/// "a" gives "a2", or the next that no table of the list or pendulum of the scene has.
[[nodiscard]] std::string free_name(const LessonTexts& texts, std::size_t chapter, const Target& list,
                                    const std::string& stem, std::string_view joint);

/// After a pendulum has been added: what went by "all the pendulums" or "the pair" now names those that there
/// were.
void keep_subjects(LessonTexts& texts, const Scene& before);

/// One step, after which the texts may have an error.
Target write_new(LessonTexts& texts, std::size_t chapter, const Target& list, Node table);

/// If there is an error, the table is tried at some later times, since two changes of one thing cannot
/// overlap. The last try is at the end.
Target write_at_a_free_time(LessonTexts& texts, std::size_t chapter, const Target& list, Node table);

}  // namespace pendula
