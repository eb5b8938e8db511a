#include "media/subtitle_formats.hpp"

#include <cmath>
#include <sstream>

#include <fmt/format.h>

#include "base/text.hpp"

namespace pendula {
namespace {

std::string time_span(const SubtitleCue& cue, char decimal_mark) {
  const auto timestamp = [&](double seconds) {
    const long long ms = std::llround(seconds * 1000);
    return fmt::format("{:02}:{:02}:{:02}{}{:03}", ms / 3'600'000, ms / 60'000 % 60, ms / 1000 % 60,
                       decimal_mark, ms % 1000);
  };
  return timestamp(cue.from) + " --> " + timestamp(cue.to);
}

/// SRT has no escapes. An invisible joiner keeps tags and arrows plain text.
std::string srt_text(const std::string& text) {
  std::istringstream lines(text);
  std::string cue;
  for (std::string line; std::getline(lines, line);) {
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

std::string webvtt_text(const std::string& text) {
  return replaced(replaced(replaced(text, "&", "&amp;"), "<", "&lt;"), ">", "&gt;");
}

}  // namespace

std::string srt_of(const std::vector<SubtitleCue>& cues) {
  std::string file;
  for (int number = 0; const SubtitleCue& cue : cues)
    file += fmt::format("{}\n{}\n{}\n", ++number, time_span(cue, ','), srt_text(cue.text));
  return file;
}

std::string webvtt_of(const std::vector<SubtitleCue>& cues) {
  std::string file = "WEBVTT\n";
  for (const SubtitleCue& cue : cues)
    file += fmt::format("\n{}\n{}\n", time_span(cue, '.'), webvtt_text(cue.text));
  return file;
}

std::string track_sample_of(const SubtitleCue& cue, Format format) {
  if (format == Format::webm) return webvtt_text(cue.text);
  // Timed text has no tags, but players pass it to the renderers that do.
  const std::string text = trimmed(srt_text(cue.text));
  return std::string{static_cast<char>(text.size() >> 8U), static_cast<char>(text.size() & 255U)} + text;
}

}  // namespace pendula
