#include "app/subtitles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <sstream>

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
  return caption.text.tex ? readable_text(caption.text.source) : caption.text.source;
}

}  // namespace

std::string subtitles(const PreparedScene& prepared, double from, double to) {
  std::multimap<double, std::string> cues;
  for (std::size_t i = 0; i < prepared.scene.captions.size(); ++i) {
    const Timing& timing = prepared.picture.caption_schedules()[i].timing;
    const double start = std::max(timing.from, from);
    const double end = std::min(timing.to, to);
    const std::string text = cue_text(words_of(prepared.scene.captions[i]));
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
