#pragma once

#include <cstddef>
#include <functional>

#include "studio/edits/lesson_texts.hpp"

// A twin is like another pendulum, its model, in all but a slight difference in its start.
namespace pendula {

/// Returns the new table.
Target add_twin(LessonTexts& texts, std::size_t chapter, const Target& pendulum);

/// The table of a twin's model, perhaps by way of other twins. That of any other pendulum is its own.
[[nodiscard]] Target model_of(const LessonTexts& texts, const Target& pendulum);

/// Lets `move` change the start of a model, and keeps each of its twins as far from it as before.
void move_with_twins(LessonTexts& texts, const Target& model, const std::function<void()>& move);

}  // namespace pendula
