#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "base/context.hpp"
#include "files/files.hpp"
#include "scene/script.hpp"

// The sound of a script's lines.
namespace pendula {

/// Throws a located InputError for a file that is no sound, has no speech or is too long.
[[nodiscard]] Speech speech_in(const InputFile& recording, const Context& context);

/// A line's recording, or its draft in a file that lasts as long as this does.
struct LineSound {
  std::filesystem::path file;
  Speech speech;
  /// Brings it to the loudness of every other line.
  double gain_db = 0;
  std::shared_ptr<const ScratchFolder> scratch;
};

/// `scratch` is made if a draft needs it, and may be shared by many.
[[nodiscard]] LineSound sound_of(const ScriptLine& line, const Language& language,
                                 std::shared_ptr<const ScratchFolder>& scratch, const Context& context);

/// Its text, with how that is spoken if the two differ.
[[nodiscard]] std::string wording_of(const ScriptLine& line);

/// A sound file cannot say what text it was made for, so a *note* beside it does. The note holds the file's
/// digest too, and so means nothing once the line has been recorded again.
[[nodiscard]] std::optional<std::string> noted_text_of(const InputFile& recording);
void note_text_of(const InputFile& recording, const std::string& text);
/// Notes the line's text for a recording that has no note, or with `anew` for any. Warns if it cannot.
void note_text_of(const ScriptLine& line, bool anew, const Context& context);

}  // namespace pendula
