// A lesson's sounds, measured and put on its clock.
#pragma once

#include "base/context.hpp"
#include "media/encoding.hpp"
#include "scene/lesson.hpp"

namespace pendula {

/// How long a sound's file lasts.
[[nodiscard]] double seconds_of_sound(const Sound& sound);

struct SoundPlan {
  /// Nothing for a video with no sound.
  std::optional<Audio> audio;
  std::vector<Diagnostic> warnings;
};

/// Only a mix that is to be heard needs its drafts, and so eSpeak NG.
enum class DraftVoice { speaks, is_left_out };

/// The mix under some frames of a lesson. Throws a located InputError for a file that cannot be decoded.
[[nodiscard]] SoundPlan plan_sound(const Lesson& lesson, FrameRange frames, const Context& context,
                                   DraftVoice drafts = DraftVoice::speaks);

/// Says how many lines of these chapters have no recording, if any.
[[nodiscard]] std::optional<Diagnostic> note_of_drafts(const Lesson& lesson,
                                                       const std::vector<std::size_t>& chapters);

}  // namespace pendula
