#pragma once

#include <string>
#include <vector>

#include <optional>
#include "studio/edits/lesson_texts.hpp"

// Gestures that take something away, and what becomes of all that needed it. Each ends its steps.
namespace pendula {

/// What a gesture has done besides what was asked, each as a sentence with no key in it.
using Consequences = std::vector<std::string>;

/// Such as `Caption "Hello"`.
[[nodiscard]] std::string table_in_words(const LessonTexts& texts, const Target& table);

/// Takes away a pendulum's `like` or `start_from`, and gives it what it had from there. It is then like the
/// one that its model was like, if any.
void let_stand_alone(LessonTexts& texts, const Target& key);

/// What needs the table goes with it, or loses its reference to it.
void remove_with_dependents(LessonTexts& texts, const Target& table, Consequences& consequences);

/// Takes away whatever the texts now have an error in, as far as that helps. It stops at an error in the
/// table whose identity is `spared`.
void drop_what_is_broken(LessonTexts& texts, Consequences& consequences,
                         const std::optional<Target>& spared = {});

/// The same for the keys of one table, which is a copy or has changed its kind. It keeps `kind`.
Consequences drop_unsuited_keys(LessonTexts& texts, const Target& table);

}  // namespace pendula
