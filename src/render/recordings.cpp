#include "render/recordings.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>
#include <stdexcept>
#include <system_error>

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/limits.hpp"
#include "cache/cached_function.hpp"
#include "media/voice/draft.hpp"
#include "media/voice/measure.hpp"

namespace pendula {
namespace {

/// In LUFS. The peaks of speech are then mostly below the limiter's.
constexpr double line_loudness = -18;

Speech measure_recording(const Context& /*context*/, const InputFile& recording) {
  try {
    return find_speech(recording.path(), limits::line_seconds);
  } catch (const std::runtime_error& error) {
    throw InputError(
        recording.where(),
        fmt::format("the recording of a line must be a sound file such as WAV, MP3, FLAC, Ogg or M4A ({})",
                    error.what()));
  }
}
constexpr CachedFunction recorded_speech{"speech", keep::on_disk_if_slow, measure_recording};

double measure_loudness(const Context& /*context*/, const InputFile& recording, const Speech& speech) {
  return loudness_of(recording.path(), speech);
}
constexpr CachedFunction recorded_loudness{"loudness", keep::on_disk_if_slow, measure_loudness};

struct SpokenDraft {
  std::string wav;
  Speech speech;
  double loudness = 0;
};

SpokenDraft make_draft(const Context& context, const std::string& text, const std::string& voice,
                       double seconds, const Location& where) {
  SpokenDraft draft{speak_draft(text, voice, seconds, where, context)};
  const ScratchFolder folder;
  const fs::path file = folder.path() / "draft.wav";
  write_file(file, draft.wav);
  draft.speech = find_speech(file, 100 * seconds);
  if (draft.speech.span.seconds > 0) draft.loudness = loudness_of(file, draft.speech);
  return draft;
}
constexpr CachedFunction spoken_draft{"draft", keep::in_memory, make_draft};

fs::path note_of(const InputFile& recording) { return recording.path().string() + ".said"; }

}  // namespace

Speech speech_in(const InputFile& recording, const Context& context) {
  Speech speech = *recorded_speech(context, recording);
  const std::string name = recording.path().filename().string();
  if (speech.span.seconds == 0)
    throw InputError(recording.where(), fmt::format("the recording {} is silent", name),
                     "record it again, and check the microphone");
  if (std::isinf(speech.span.seconds))
    throw InputError(recording.where(),
                     fmt::format("the recording {} is longer than the {:g} s that a line can last", name,
                                 limits::line_seconds),
                     "split it, or play it with [[audio]]");
  return speech;
}

LineSound sound_of(const ScriptLine& line, const Language& language,
                   std::shared_ptr<const ScratchFolder>& scratch, const Context& context) {
  const auto gain_for = [&](double loudness) {
    return std::min(line_loudness - loudness, 45.0) + line.gain_db;
  };
  if (line.recording)
    return {line.recording->path(), line.speech,
            gain_for(*recorded_loudness(context, *line.recording, line.speech))};
  const auto draft = spoken_draft(context, line.spoken, language.voice, line.speech.span.seconds, line.where);
  if (!scratch) scratch = std::make_shared<const ScratchFolder>();
  const fs::path file = scratch->path() / (draft.key + ".wav");
  write_file(file, draft->wav);
  return {file, draft->speech, gain_for(draft->loudness), scratch};
}

std::string wording_of(const ScriptLine& line) {
  return line.spoken == line.text ? line.text : fmt::format("{} (spoken: {})", line.text, line.spoken);
}

std::optional<std::string> noted_text_of(const InputFile& recording) {
  if (std::error_code unreadable; !fs::is_regular_file(note_of(recording), unreadable)) return std::nullopt;
  std::istringstream note(read_file(note_of(recording)));
  std::string file_digest;
  std::string text;
  note >> file_digest;
  std::getline(note, text, '\0');
  return file_digest == recording.digest() ? std::optional(single_spaced(text)) : std::nullopt;
}

void note_text_of(const InputFile& recording, const std::string& text) {
  write_file(note_of(recording), fmt::format("{}\n{}\n", recording.digest(), text));
}

void note_text_of(const ScriptLine& line, bool anew, const Context& context) {
  if (!line.recording) return;
  if (const auto noted = noted_text_of(*line.recording); noted && (!anew || *noted == wording_of(line)))
    return;
  try {
    note_text_of(*line.recording, wording_of(line));
  } catch (const std::runtime_error& error) {
    context.report(note(std::string("a change of a line's text will not be noticed: ") + error.what()));
  }
}

}  // namespace pendula
