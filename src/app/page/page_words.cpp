#include "app/page/page_words.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "base/text.hpp"
#include "elements/subtitles.hpp"
#include "elements/title.hpp"
#include "picture/text_colors.hpp"
#include "render/subtitles.hpp"
#include "typeset/markup.hpp"

namespace pendula {
namespace {

std::string title_of_page(const Lesson& lesson) {
  const Chapter& chapter = lesson.chapters[lesson.chapter_at(0)];
  for (const Instance<Title>& title : chapter.scene->all<Title>()) {
    if (std::string words =
            single_spaced(plain_words(with_scene_colors(title.value.words.text, *chapter.scene)));
        !words.empty())
      return words;
  }
  return printable(lesson.file.stem().string());
}

}  // namespace

nlohmann::json words_of_page(const Lesson& lesson) {
  bool draws_subtitles = !lesson.has_script();
  for (const std::size_t chapter : lesson.shown_chapters()) {
    const Scene& scene = *lesson.chapters[chapter].scene;
    for (const Instance<Subtitles>& subtitles : scene.all<Subtitles>())
      draws_subtitles = draws_subtitles || (subtitles.value.visible && !scene.script.empty());
  }
  nlohmann::json page{
      {"title", title_of_page(lesson)},
      {"hasSound", lesson.has_sound()},
      {"loops", lesson.shown_chapters().size() == 1 && lesson.chapters[lesson.chapter_at(0)].scene->loop},
      {"drawsSubtitles", draws_subtitles}};
  const Language& language = lesson.chapters[lesson.chapter_at(0)].scene->language;
  for (const auto& [key, word] : language.words) {
    if (key.starts_with("page_")) page["words"][key.substr(key.find('_') + 1)] = word;
  }
  for (const char* key : {"decimal_mark", "colon"}) page["words"][key] = language.word(key);
  return page;
}

nlohmann::json words_of_chapter(const Lesson& lesson, std::size_t chapter) {
  nlohmann::json take{{"name", lesson.chapters[chapter].name}, {"cues", nlohmann::json::array()}};
  // Rounded, so that they are the same wherever in a version the chapter starts.
  const auto rounded = [](double seconds) { return std::round(1000 * seconds + 0.001) / 1000; };
  for (const SubtitleCue& cue : subtitles_of(lesson, lesson.frames_of(chapter)))
    take["cues"].push_back({{"from", rounded(cue.from)}, {"to", rounded(cue.to)}, {"text", cue.text}});
  return take;
}

}  // namespace pendula
