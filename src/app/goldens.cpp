#include "app/goldens.hpp"

#include <fmt/format.h>

#include <set>

#include "app/chapter_cursor.hpp"
#include "app/versions.hpp"
#include "base/text.hpp"
#include "golden/references.hpp"
#include "motion/diagnosis.hpp"
#include "scene/elements/title.hpp"

namespace pendula {
namespace {

/// From the chapter's start.
std::set<std::int64_t> golden_frames(const Lesson& lesson, std::size_t chapter, ChapterCursor& cursor,
                                     const Context& context) {
  const FrameRange own = lesson.frames_of(chapter);
  std::set<std::int64_t> frames;
  for (const double time : lesson.golden.times) {
    const std::int64_t frame = lesson.frame_for(time, "one of 'golden.times'", lesson.golden.times_where);
    if (frame >= own.first && frame < own.end) frames.insert(frame - own.first);
  }
  if (!lesson.golden.times.empty()) return frames;
  const Scene& scene = lesson.chapters[chapter].scene;
  const double fade = lesson.crossfade_of(chapter);
  // The picture before is drawn while its chapter is still at hand.
  static_cast<void>(cursor.opening_of(chapter, 0, context));
  const PreparedScene& prepared = cursor.prepare(chapter, context);
  for (int quarter = 0; quarter < 4; ++quarter)
    frames.insert(scene.frame_at(quarter == 0 ? fade / 2 : scene.duration * quarter / 4));
  frames.insert(scene.frame_count() - 1);
  for (const Element& element : scene.elements) {
    if (element.slot != Slot::foot) continue;
    const Schedule& caption = prepared.picture.schedule(element);
    if (caption.timing.from >= scene.duration || caption.timing.to <= 0) continue;
    frames.insert(scene.frame_at(
        (std::max(0.0, caption.timing.from) + std::min(caption.timing.to, scene.duration)) / 2));
  }
  return frames;
}

Manifest::Frame frame_of(const PreparedScene& prepared, std::int64_t index, const std::string& chapter) {
  const Scene& scene = prepared.scene;
  Manifest::Frame frame{
      index, scene.video.rate.time_of(index), scene.timeline.sim_time(scene.time_of(index)), {}, chapter};
  for (std::size_t p = 0; p < scene.pendulums.size(); ++p) {
    // The first and last of a family are enough to tell that its motion changed.
    for (const MemberId id : {MemberId{p, 0}, MemberId{p, scene.pendulums[p].members.size() - 1}})
      frame.states[scene.name_of(id)] = packed(prepared.motion[id].state_at(frame.sim_time));
  }
  return frame;
}

/// A lesson at the size of its references. A chapter's frames are those that it has in the whole lesson.
struct GoldenLesson {
  Lesson lesson;
  std::vector<std::size_t> chapters = lesson.shown_chapters();
  bool whole = !lesson.selected;
  std::size_t frames_drawn = 0;

  explicit GoldenLesson(Lesson loaded) : lesson(std::move(loaded)) {
    lesson.selected.reset();
    if (const auto size = lesson.golden.size) lesson.change_video([&](Video& video) { video.size = *size; });
  }

  Manifest draw(const Subject::Visit& visit, ChapterCursor::Warnings warnings, const Context& context) {
    Manifest manifest{lesson.video().size, drawing_versions()};
    ChapterCursor cursor(lesson, warnings);
    for (const std::size_t chapter : chapters) {
      for (const std::int64_t index : golden_frames(lesson, chapter, cursor, context)) {
        const Image& image = cursor.draw(lesson.frames_of(chapter).first + index, context);
        const PreparedScene& prepared = cursor.prepare(chapter, context);
        manifest.fonts.insert(prepared.picture.fonts().begin(), prepared.picture.fonts().end());
        visit(manifest.frames.emplace_back(frame_of(prepared, index, lesson.chapters[chapter].name)), image);
      }
    }
    frames_drawn = manifest.frames.size();
    return manifest;
  }

  [[nodiscard]] std::string command_for(const Manifest::Frame& frame, const Overrides& overrides) const {
    const std::string file = lesson.file.string();
    std::string command = "pendula frame " + shell_word(file.starts_with('-') ? "./" + file : file);
    for (const std::string& assignment : overrides.assignments) command += " --set " + shell_word(assignment);
    const std::size_t chapter =
        std::ranges::find(lesson.chapters, frame.chapter, &Chapter::name) - lesson.chapters.begin();
    if (!whole) command += " --chapter " + std::to_string(chapter + 1);
    const Video& video = lesson.video();
    return command +
           fmt::format(" --at {} -r {}x{} -o {}.png",
                       video.rate.time_of((whole ? lesson.frames_of(chapter).first : 0) + frame.index),
                       video.size.width, video.size.height, frame.stem());
  }

  Subject subject(const Overrides& overrides, ChapterCursor::Warnings warnings, const Context& context) {
    return {
        lesson.golden.tolerance,
        [this, warnings, &context](const Subject::Visit& visit) { return draw(visit, warnings, context); },
        [this](const Manifest::Frame& frame) {
          return whole || frame.chapter == lesson.chapters[chapters[0]].name;
        },
        [this, overrides](const Manifest::Frame& frame) { return command_for(frame, overrides); }};
  }
};

fs::path references_of(const fs::path& scene, const fs::path& folder) {
  const fs::path stem = scene.stem();
  if (stem.empty() || stem == "." || stem == "..")
    throw InputError(scene.string() + " has no name to file its references under");
  return folder / stem;
}

}  // namespace

std::vector<std::string> update_golden(Lesson lesson, const fs::path& folder, const Context& context) {
  const fs::path references = references_of(lesson.file, folder);
  check_writable(references / Manifest::file_name);
  return update_references(
      GoldenLesson(std::move(lesson)).subject({}, ChapterCursor::Warnings::reported, context), references);
}

SceneReport test_golden(Lesson lesson, const Overrides& overrides, const fs::path& folder,
                        const Context& context) {
  GoldenLesson golden(std::move(lesson));
  const fs::path& file = golden.lesson.file;
  const auto titles = golden.lesson.chapters[0].scene.all<Title>();
  std::vector<Failure> failures =
      test_references(golden.subject(overrides, ChapterCursor::Warnings::left_to_caller, context),
                      references_of(file, folder));
  return {file.stem().string(), titles.empty() ? "" : titles[0].value.words.text.source, golden.frames_drawn,
          std::move(failures)};
}

std::vector<fs::path> orphaned_references(const std::vector<fs::path>& scenes, const fs::path& folder) {
  std::set<fs::path> orphans;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
    if (fs::exists(entry.path() / Manifest::file_name, absent)) orphans.insert(entry.path());
  }
  for (const fs::path& scene : scenes) orphans.erase(folder / scene.stem());
  return {orphans.begin(), orphans.end()};
}

}  // namespace pendula
