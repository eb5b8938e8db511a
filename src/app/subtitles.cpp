#include "app/subtitles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <sstream>

#include "scene/elements/caption.hpp"
#include "typeset/readable.hpp"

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
      const bool tag = (line[i] == '<' && next != ' ' && line.find('>', i) != std::string::npos) ||
                       (line[i] == '{' && next == '\\');
      if (tag || (cue.ends_with("--") && next == '>')) cue += "\u2060";
    }
    cue += '\n';
  }
  return cue;
}

std::string words_of(const Caption& caption) {
  if (caption.subtitle) return *caption.subtitle;
  return caption.words.text.tex ? readable_text(caption.words.text.source) : caption.words.text.source;
}

}  // namespace

std::string subtitles(const PreparedScene& prepared, double from, double to) {
  std::multimap<double, std::string> cues;
  for (const auto& [element, caption] : prepared.scene.all<Caption>()) {
    const Timing& timing = prepared.picture.schedule(element).timing;
    const double start = std::max(timing.from, from);
    const double end = std::min(timing.to, to);
    const std::string text = cue_text(words_of(caption));
    if (start < end && timing.from < prepared.scene.duration && !text.empty()) {
      cues.emplace(start, fmt::format("{} --> {}\n{}", timestamp(start - from), timestamp(end - from), text));
    }
  }
  std::string file;
  int number = 0;
  for (const auto& cue : cues) file += fmt::format("{}\n{}\n", ++number, cue.second);
  return file;
}

}  // namespace pendula
