#pragma once

#include <nlohmann/json.hpp>

#include <cstddef>

#include "scene/lesson.hpp"

// The fields of a `Page` and of a `Take`, in player/protocol.ts, that say what there is to read and hear.
namespace pendula {

[[nodiscard]] nlohmann::json words_of_page(const Lesson& lesson);
[[nodiscard]] nlohmann::json words_of_chapter(const Lesson& lesson, std::size_t chapter);

}  // namespace pendula
