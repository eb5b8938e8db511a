#include "resolve/load.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <utility>

#include <memory>
#include "base/text.hpp"
#include "elements/illustration.hpp"
#include "files/files.hpp"
#include "keys/override.hpp"
#include "reading/tables/root_keys.hpp"
#include "resolve/chapters.hpp"
#include "resolve/choices/choice_labels.hpp"

namespace pendula {
namespace {

std::string key_of_assignment(const std::string& assignment) {
  return replaced(lower_case(assignment.substr(0, assignment.find('='))), " ", "");
}

/// Whether an assignment decides which files are included, and so comes before the others.
bool chooses_files(const std::string& assignment) {
  const std::string key = key_of_assignment(assignment);
  return key == "chapter" || (key.starts_with("chapter.") && key.ends_with(".scene"));
}

/// Whether no chapter can have its own.
bool is_for_the_whole(const std::string& key) {
  return std::ranges::any_of(
      split_words("format chapter golden video.size video.fps video.quality"),
      [&](const std::string& whole) { return key == whole || key.starts_with(whole + "."); });
}

/// One document, with its scenes included and the command line's changes made.
struct WrittenLesson {
  Node document;
  std::vector<IncludedLesson> included;
  std::vector<WrittenChoice> choices;
  fs::path file;
  std::shared_ptr<InputFiles> inputs;
  Overrides overrides;

  [[nodiscard]] Lesson resolved(const Picks& picks, const MediaChecks& media, const Context& context,
                                Reading& reading) const {
    Lesson lesson{.file = file, .inputs = inputs};
    Node own = document;
    write_picks(own, choices, picks);
    resolve_chapters(own, included,
                     {.media = media,
                      .context = context,
                      .shorter_side = overrides.shorter_side,
                      .allows_missing_recordings = overrides.allows_missing_recordings},
                     reading, lesson);
    lesson.fingerprint = digest(own.canonical());
    return lesson;
  }
};

Lesson lesson_of(Node document, const fs::path& file, const Overrides& overrides,
                 const Provenance& provenance, const MediaChecks& media, const Context& context) {
  Reading reading{file.parent_path(), *provenance.inputs};
  const RootKeys& keys = keys_of<RootKeys>();
  for (const std::string& assignment : overrides.assignments) {
    if (chooses_files(assignment)) apply_override(document, assignment, keys.section);
  }
  std::vector<IncludedLesson> included;
  std::vector<std::string> names;
  if (document.find("chapter") != nullptr) {
    Reading unnoted{reading.folder, reading.inputs};
    check_top_level(Table(document, keys.section, unnoted));
    included = include_scenes(document, reading);
    names = name_chapters(document);
  }
  std::optional<std::size_t> selected;
  if (overrides.chapter) selected = find_chapter(names, *overrides.chapter, {file.string()});
  for (const std::string& assignment : overrides.assignments) {
    const std::string key = key_of_assignment(assignment);
    if (selected && !is_for_the_whole(key)) {
      apply_override(document.find("chapter")->children[*selected], assignment, keys.of_chapter.section);
    } else if (!chooses_files(assignment)) {
      apply_override(document, assignment, keys.section);
    }
  }
  if (document.find("chapter") != nullptr) name_chapters(document);

  std::vector<WrittenChoice> choices = take_choices(document, included, reading);
  const auto written = std::make_shared<const WrittenLesson>(WrittenLesson{
      std::move(document), std::move(included), std::move(choices), file, provenance.inputs, overrides});
  Lesson lesson = written->resolved({}, media, context, reading);
  // Only now, since the limit on a lesson's length is that of the whole.
  lesson.selected = selected;
  for (const WrittenChoice& choice : written->choices)
    lesson.choices.push_back(labelled(choice, lesson.chapters[selected.value_or(0)].scene->language));
  if (!lesson.choices.empty())
    lesson.with_picks = [written](const Picks& picks, const MediaChecks& checks, const Context& own) {
      Reading unnoted{written->file.parent_path(), *written->inputs};
      return written->resolved(picks, checks, own, unnoted);
    };
  if (provenance.keys != nullptr) provenance.keys->merge(reading.asked);
  return lesson;
}

}  // namespace

Lesson parse_lesson(std::string_view text, const fs::path& file, const Overrides& overrides,
                    const Provenance& provenance, const MediaChecks& media, const Context& context) {
  provenance.inputs->add(file);
  Lesson lesson =
      lesson_of(parse_document(text, {file.string()}), file, overrides, provenance, media, context);
  lesson.text = text;
  return lesson;
}

Lesson load_lesson(const fs::path& file, const Overrides& overrides, const Provenance& provenance,
                   const MediaChecks& media, const Context& context) {
  provenance.inputs->add(file);
  if (IllustrationKeys::is_video(file))
    throw InputError({file.string()}, "this is a video, and not a scene",
                     "make a scene of it with: pendula track VIDEO --length METRES -o lab.toml");
  return parse_lesson(read_scene({file.string()}), file, overrides, provenance, media, context);
}

}  // namespace pendula
