#include "resolve/load.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <utility>

#include "base/text.hpp"
#include "elements/illustration.hpp"
#include "files/files.hpp"
#include "keys/override.hpp"
#include "reading/tables/root_keys.hpp"
#include "resolve/chapters.hpp"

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

Lesson lesson_of(Node document, const fs::path& file, const Overrides& overrides,
                 const Provenance& provenance, const MediaChecks& media, const Context& context) {
  Lesson lesson{.file = file, .inputs = provenance.inputs};
  Reading reading{file.parent_path(), *lesson.inputs};
  const RootKeys& keys = keys_of<RootKeys>();
  for (const std::string& assignment : overrides.assignments) {
    if (chooses_files(assignment)) apply_override(document, assignment, keys.section);
  }
  std::vector<IncludedSounds> included;
  std::vector<std::string> names;
  if (document.find("chapter") != nullptr) {
    Reading unnoted{reading.folder, reading.inputs};
    check_top_level(Table(document, keys.section, unnoted));
    included = include_scenes(document, reading);
    names = name_chapters(document);
  }
  if (overrides.chapter) lesson.selected = find_chapter(names, *overrides.chapter, {file.string()});
  for (const std::string& assignment : overrides.assignments) {
    const std::string key = key_of_assignment(assignment);
    if (lesson.selected && !is_for_the_whole(key)) {
      apply_override(document.find("chapter")->children[*lesson.selected], assignment,
                     keys.of_chapter.section);
    } else if (!chooses_files(assignment)) {
      apply_override(document, assignment, keys.section);
    }
  }
  if (document.find("chapter") != nullptr) name_chapters(document);

  // The limit on a lesson's length is that of the whole.
  const auto selected = std::exchange(lesson.selected, std::nullopt);
  resolve_chapters(document, included,
                   {.media = media,
                    .context = context,
                    .shorter_side = overrides.shorter_side,
                    .allows_missing_recordings = overrides.allows_missing_recordings},
                   reading, lesson);
  lesson.selected = selected;

  if (provenance.keys != nullptr) provenance.keys->merge(reading.asked);
  lesson.fingerprint = digest(document.canonical());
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
