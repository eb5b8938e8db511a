#include "render/subtitles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <sstream>

#include "elements/caption.hpp"
#include "typeset/markup.hpp"

namespace pendula {
namespace {

std::string timestamp(double seconds) {
  const long long ms = std::llround(seconds * 1000);
  return fmt::format("{:02}:{:02}:{:02},{:03}", ms / 3'600'000, ms / 60'000 % 60, ms / 1000 % 60, ms % 1000);
}

/// SRT has no escapes. A blank line would end the cue, and an invisible joiner keeps tags and arrows plain
/// text.
std::string cue_text(const std::string& text) {
  std::istringstream lines(text);
  std::string cue;
  for (std::string line; std::getline(lines, line);) {
    if (line.find_first_not_of(" \t") == std::string::npos) continue;
    for (std::size_t i = 0; i < line.size(); ++i) {
      cue += line[i];
      const char next = line.c_str()[i + 1];
      // Players take <i> and &amp; from HTML, {y:i} from MicroDVD, and {\an8}, \N and \h from SubStation.
      const auto opens = [&](char opening, char closing) {
        return line[i] == opening && next != ' ' && line.find(closing, i) != std::string::npos;
      };
      const bool tag = opens('<', '>') || opens('{', '}') || opens('&', ';') ||
                       (line[i] == '{' && next == '\\') ||
                       (line[i] == '\\' && (next == 'N' || next == 'n' || next == 'h'));
      if (tag || (cue.ends_with("--") && next == '>')) cue += "\u2060";
    }
    cue += '\n';
  }
  return cue;
}

}  // namespace

void Subtitles::add(const PreparedScene& prepared, double start) {
  const Scene& scene = prepared.scene;
  for (const auto& [element, caption] : scene.all<Caption>()) {
    const Timing& timing = prepared.picture.schedule(element).timing;
    const double first = std::max(start + std::max(timing.from, 0.0), from_);
    const double end =
        std::min(start + std::min(timing.to, scene.video.rate.time_of(scene.frame_count())), to_);
    const std::string text = cue_text(
        caption.subtitle ? *caption.subtitle : plain_words(with_scene_colors(caption.words.text, scene)));
    if (first < end && timing.from < scene.duration && !text.empty())
      cues_.emplace(first,
                    fmt::format("{} --> {}\n{}", timestamp(first - from_), timestamp(end - from_), text));
  }
}

std::string Subtitles::srt() const {
  std::string file;
  int number = 0;
  for (const auto& cue : cues_) file += fmt::format("{}\n{}\n", ++number, cue.second);
  return file;
}

}  // namespace pendula
