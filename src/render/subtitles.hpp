#pragma once

#include <vector>

#include "scene/lesson.hpp"
#include "sound/subtitle_cue.hpp"

namespace pendula {

/// Those of some frames of a lesson, in order and with times from the first. They come from a chapter's
/// script, or if it has none, from its captions. Formulas and markup are given as plain text.
[[nodiscard]] std::vector<SubtitleCue> subtitles_of(const Lesson& lesson, FrameRange frames);

}  // namespace pendula
