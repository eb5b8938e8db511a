#include "picture/script_cues.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "typeset/subtitle_breaks.hpp"

namespace pendula {
namespace {

/// A subtitle changes in the speaker's nearest pause, if one is this many seconds from where it is expected.
constexpr double pause_reach = 0.6;

double in_a_pause(double expected, const std::vector<double>& pauses) {
  const auto nearest =
      std::ranges::min_element(pauses, {}, [&](double pause) { return std::abs(pause - expected); });
  return nearest != pauses.end() && std::abs(*nearest - expected) < pause_reach ? *nearest : expected;
}

}  // namespace

std::vector<SubtitleCue> script_cues(const Scene& scene) {
  std::vector<SubtitleCue> cues;
  for (const ScriptLine& line : scene.script) {
    const std::vector<std::string> texts = broken_into_subtitles(line.text);
    std::vector<double> shares{0};
    for (const std::string& text : texts)
      shares.push_back(shares.back() + speaking_seconds(text, scene.language));
    const double seconds = line.speech.span.seconds;
    double from = 0;
    for (std::size_t i = 0; i < texts.size(); ++i) {
      const auto expected = [&](std::size_t edge) { return seconds * shares[edge] / shares.back(); };
      // No pause may take more than half of a subtitle's time.
      const double to = i + 1 == texts.size() ? seconds
                                              : std::clamp(in_a_pause(expected(i + 1), line.speech.pauses),
                                                           std::lerp(expected(i), expected(i + 1), 0.75),
                                                           std::lerp(expected(i + 1), expected(i + 2), 0.25));
      cues.push_back({line.start + from, line.start + to, texts[i]});
      from = to;
    }
  }
  return cues;
}

}  // namespace pendula
