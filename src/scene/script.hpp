#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "files/input_files.hpp"
#include "scene/language.hpp"
#include "sound/speech.hpp"

namespace pendula {

/// One [[say]] table.
struct ScriptLine {
  /// Empty unless the scene gives one.
  std::string name;
  /// As subtitles show it, and as a voice should read it.
  std::string text;
  std::string spoken;
  Location where;
  /// Where its recording is, or would be looked for. It may be empty.
  std::filesystem::path file;
  /// Whether that is in the script's folder, under the line's own name.
  bool is_filed_by_name = false;
  /// Without one, a draft voice speaks.
  std::optional<InputFile> recording;
  double gain_db = 0;
  Speech speech;
  /// The video time of its first word, and the silence before that unless the scene gives the time.
  double start = 0;
  std::optional<double> pause;

  [[nodiscard]] double end() const { return start + speech.span.seconds; }
};

/// How long a text takes to say, by a rule that needs no voice. A draft is fitted to this, so a scene has the
/// same times with any version of the voice. Golden sets hold those times, so the rule must never change.
[[nodiscard]] double speaking_seconds(const std::string& text, const Language& language);

}  // namespace pendula
