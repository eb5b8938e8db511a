#include <optional>

#include "app/commands.hpp"
#include "base/error.hpp"
#include "render/recordings.hpp"

namespace pendula {

ScriptResult review_script(const Lesson& lesson, bool accept, const Context& context) {
  using Status = ScriptResult::Status;
  ScriptResult result;
  for (const std::size_t index : lesson.shown_chapters()) {
    const Chapter& chapter = lesson.chapters[index];
    const double start = lesson.start_of(index);
    for (const ScriptLine& line : chapter.scene->script) {
      ScriptResult::Line& own = result.lines.emplace_back(ScriptResult::Line{
          chapter.name, line.name, line.text, line.spoken, chapter.scene->language.tag, line.file,
          line.recording      ? Status::recorded
          : line.file.empty() ? Status::draft
                              : Status::missing,
          "", start + line.start, start + line.end()});
      note_text_of(line, accept, context);
      const auto noted = line.recording ? noted_text_of(*line.recording) : std::nullopt;
      if (!noted || *noted == wording_of(line)) continue;
      own.status = Status::changed;
      own.recorded_text = *noted;
    }
  }
  if (result.lines.empty())
    throw InputError({lesson.file.string()}, "there is no script",
                     "add a [[say]] table for each line, or in a chapter [[chapter.say]]");
  return result;
}

}  // namespace pendula
