#include "render/subtitles.hpp"

#include <algorithm>
#include <sstream>
#include <string>

#include "elements/caption.hpp"
#include "picture/script_cues.hpp"
#include "picture/text_colors.hpp"
#include "typeset/markup.hpp"

namespace pendula {
namespace {

std::string without_blank_lines(const std::string& text) {
  std::istringstream lines(text);
  std::string kept;
  for (std::string line; std::getline(lines, line);) {
    if (line.find_first_not_of(" \t") != std::string::npos) kept += (kept.empty() ? "" : "\n") + line;
  }
  return kept;
}

std::vector<SubtitleCue> cues_in(const Scene& scene) {
  std::vector<SubtitleCue> cues = script_cues(scene);
  for (const auto& [element, caption] : scene.all<Caption>()) {
    const Timing& timing = element.timing;
    if (timing.from >= scene.duration || (!scene.script.empty() && !caption.subtitle)) continue;
    cues.push_back(
        {std::max(timing.from, 0.0), timing.to >= scene.duration ? INFINITY : timing.to,
         without_blank_lines(caption.subtitle ? *caption.subtitle
                                              : plain_words(with_scene_colors(caption.words.text, scene)))});
  }
  return cues;
}

}  // namespace

std::vector<SubtitleCue> subtitles_of(const Lesson& lesson, FrameRange frames) {
  const FrameRate rate = lesson.video().rate;
  const double from = rate.time_of(frames.first);
  std::vector<SubtitleCue> all;
  for (const std::size_t chapter : lesson.chapters_in(frames)) {
    const double start = lesson.start_of(chapter);
    const double end = rate.time_of(std::min(lesson.frames_of(chapter).end, frames.end));
    for (const SubtitleCue& cue : cues_in(*lesson.chapters[chapter].scene)) {
      const SubtitleCue own{std::max(start + cue.from, from) - from, std::min(start + cue.to, end) - from,
                            cue.text};
      if (own.from < own.to && !own.text.empty()) all.push_back(own);
    }
  }
  std::ranges::stable_sort(all, {}, &SubtitleCue::from);
  return all;
}

}  // namespace pendula
