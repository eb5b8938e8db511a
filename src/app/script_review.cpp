#include <stdexcept>
#include <string>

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
      if (!line.recording) continue;
      const auto noted = noted_text_of(*line.recording);
      if (noted == line.spoken) continue;
      if (noted && !accept) {
        own.status = Status::changed;
        own.recorded_text = *noted;
        continue;
      }
      try {
        note_text_of(*line.recording, line.spoken);
      } catch (const std::runtime_error& error) {
        context.report(warning(
            line.where, std::string("a change of this line's text will not be noticed: ") + error.what()));
      }
    }
  }
  if (result.lines.empty())
    throw InputError({lesson.file.string()}, "there is no script",
                     "add a [[say]] table for each line, or in a chapter [[chapter.say]]");
  return result;
}

}  // namespace pendula
