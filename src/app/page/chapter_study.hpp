#pragma once

#include <cstdint>
#include <string>

#include "app/results.hpp"
#include "render/chapter_cursor.hpp"

namespace pendula {

/// What is known of one version of a chapter before it is drawn.
struct ChapterStudy {
  /// How many of its frames are blended over the chapter before.
  std::int64_t opening_frames = 0;
  /// These differ whenever the pixels could: of those frames before they are blended, of the rest, and of the
  /// last.
  std::string opening;
  std::string body;
  std::string last;
  /// Its plots' values and its motion, as JSON. It is empty for a card.
  std::string details;
  Trust trust;
};

/// It reports the chapter's warnings. Unless it `has_rivals` to be told from, its frames are not looked at.
[[nodiscard]] ChapterStudy study_chapter(const Lesson& lesson, std::size_t chapter, bool has_rivals,
                                         ChapterCursor& cursor, const Context& context);

/// It differs whenever what is heard in these frames could.
[[nodiscard]] std::string identify_sound(const Lesson& lesson, FrameRange frames);

}  // namespace pendula
