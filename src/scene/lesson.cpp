#include "scene/lesson.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"

namespace pendula {

namespace {

std::string quoted_names(std::vector<std::string> names) {
  for (std::string& name : names) name = fmt::format("\"{}\"", name);
  return listed(names);
}

}  // namespace

bool Lesson::has_script() const {
  return std::ranges::any_of(chapters, [](const Chapter& chapter) { return !chapter.scene->script.empty(); });
}

FrameRange Lesson::frames_of(std::size_t chapter) const {
  std::int64_t first = 0;
  for (std::size_t i = 0; i < chapter; ++i) first += chapters[i].scene->frame_count();
  for (std::size_t i = 0; i < selected.value_or(0); ++i) first -= chapters[i].scene->frame_count();
  return {first, first + chapters[chapter].scene->frame_count()};
}

std::int64_t Lesson::frame_count() const { return frames_of(selected.value_or(chapters.size() - 1)).end; }

double Lesson::seconds() const {
  const std::size_t last = selected.value_or(chapters.size() - 1);
  const Scene& scene = *chapters[last].scene;
  return start_of(last) + scene.duration + scene.hold;
}

std::vector<std::size_t> Lesson::chapters_in(FrameRange frames) const {
  std::vector<std::size_t> found;
  std::int64_t first = frames_of(0).first;
  for (std::size_t i = 0; i < chapters.size(); ++i) {
    const std::int64_t end = first + chapters[i].scene->frame_count();
    if (std::max(first, frames.first) < std::min(end, frames.end)) found.push_back(i);
    first = end;
  }
  return found;
}

std::int64_t Lesson::frame_for(double time, const std::string& what, const Location& where) const {
  if (!(time >= 0 && time <= std::max(seconds(), video().rate.time_of(frame_count())) + 1e-9)) {
    throw InputError(where, fmt::format("{} is {} s, but the {} runs from 0 to {:g} s", what, time,
                                        selected ? "chapter" : "video", seconds()));
  }
  return std::min(video().rate.nearest_frame(time), frame_count() - 1);
}

std::size_t Lesson::only_chapter(const std::string& needed_by, const std::string& how) const {
  if (!selected && chapters.size() > 1) {
    std::vector<std::string> names;
    for (const Chapter& chapter : chapters) {
      if (!chapter.scene->pendulums.empty()) names.push_back(chapter.name);
    }
    throw InputError({file.string()},
                     fmt::format("{} needs one chapter, and this lesson has {}", needed_by, chapters.size()),
                     fmt::format("choose with {}{}", how, names.empty() ? "" : ": " + quoted_names(names)));
  }
  const Chapter& chapter = chapters[selected.value_or(0)];
  if (chapter.scene->pendulums.empty())
    throw InputError(chapter.where, fmt::format("{} needs a pendulum, and chapter \"{}\" is a card",
                                                needed_by, chapter.name));
  return selected.value_or(0);
}

std::size_t find_chapter(const std::vector<std::string>& names, const std::string& wanted,
                         const Location& lesson) {
  if (names.empty() || names[0].empty())
    throw InputError(lesson, fmt::format("there is no chapter \"{}\": this scene has no chapters", wanted));
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (folded(names[i]) == folded(wanted)) return i;
  }
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (wanted == std::to_string(i + 1)) return i;
  }
  throw InputError(lesson, fmt::format("there is no chapter \"{}\"", wanted),
                   "choose " + quoted_names(names) + ", or a number from 1");
}

}  // namespace pendula
