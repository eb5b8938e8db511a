#include "media/voice/measure.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <string>

#include "base/text.hpp"
#include "media/sound/filter.hpp"
#include "media/sound/sound_reader.hpp"

namespace pendula {
namespace {

constexpr int windows_in_second = 100;

/// Of each window, in dB. A microphone may add a constant, which is no sound.
std::vector<double> window_levels(SoundReader& reader, std::size_t most) {
  std::vector<double> levels;
  std::vector<StereoSample> window(sample_rate / windows_in_second);
  const auto size = static_cast<double>(window.size());
  while (levels.size() < most &&
         static_cast<double>(levels.size()) < reader.seconds().value_or(INFINITY) * windows_in_second) {
    reader.read(window);
    double variance = 0;
    for (const auto side : {&StereoSample::left, &StereoSample::right}) {
      double sum = 0;
      double squares = 0;
      for (const StereoSample& sample : window) {
        sum += sample.*side;
        squares += sample.*side * sample.*side;
      }
      variance = std::max(variance, squares / size - sum * sum / (size * size));
    }
    levels.push_back(10 * std::log10(std::max(variance, 1e-12)));
  }
  return levels;
}

/// Far below the voice, and if it can be, clear of the noise of the room.
double speech_threshold(std::vector<double> levels) {
  // A click is loud for a window or two.
  constexpr std::size_t clicks = 4;
  std::erase_if(levels, [](double level) { return level < -100; });
  if (levels.size() <= clicks) return INFINITY;
  std::ranges::sort(levels);
  const double voice = levels[levels.size() - 1 - clicks];
  const double room = levels[levels.size() / 20];
  return voice < -60 ? INFINITY : std::clamp(room + 8, voice - 40, voice - 20);
}

struct LoudRun {
  std::ptrdiff_t first = 0;
  std::ptrdiff_t end = 0;
};

}  // namespace

Speech find_speech(const std::filesystem::path& file, double most_seconds) {
  SoundReader reader(file);
  const auto most = static_cast<std::size_t>(most_seconds * windows_in_second) + 1;
  const std::vector<double> levels = window_levels(reader, most);
  if (levels.size() == most) return {{0, INFINITY}};
  const double threshold = speech_threshold(levels);
  std::vector<LoudRun> runs;
  for (std::ptrdiff_t i = 0; i < std::ssize(levels); ++i) {
    if (levels[i] < threshold) continue;
    if (runs.empty() || runs.back().end < i) runs.push_back({i});
    runs.back().end = i + 1;
  }
  // A short burst is a part of a word, as a final "t" is, only if it is near one. Otherwise it is a click.
  constexpr int shortest_syllable = 5;
  constexpr int longest_closure = 15;
  const auto is_syllable = [](const LoudRun& run) { return run.end - run.first >= shortest_syllable; };
  auto first = std::ranges::find_if(runs, is_syllable);
  if (first == runs.end()) return {};
  auto end = std::find_if(runs.rbegin(), runs.rend(), is_syllable).base();
  while (first != runs.begin() && first->first - first[-1].end <= longest_closure) --first;
  while (end != runs.end() && end->first - end[-1].end <= longest_closure) ++end;

  const auto seconds = [](std::ptrdiff_t windows) {
    return static_cast<double>(windows) / windows_in_second;
  };
  Speech speech{{seconds(first->first), seconds(end[-1].end - first->first)}};
  for (auto run = first + 1; run != end; ++run) {
    if (run->first - run[-1].end > longest_closure)
      speech.pauses.push_back(seconds(run->first + run[-1].end) / 2 - speech.span.lead);
  }
  return speech;
}

double loudness_of(const std::filesystem::path& file, const Speech& speech) {
  SoundFilter meter("ebur128", "metadata=1");
  double loudness = 0;
  // The measure needs some blocks of 0.4 s, so a single word is heard several times.
  for (double heard = 0; heard < 1; heard += speech.span.seconds) {
    SoundReader reader(file);
    reader.skip(std::llround(speech.span.lead * sample_rate));
    for (std::int64_t left = std::llround(speech.span.seconds * sample_rate); left > 0;
         left -= sample_rate / 10) {
      std::vector<StereoSample> samples(std::min<std::int64_t>(left, sample_rate / 10));
      reader.read(samples);
      for (const AvFrame& frame : meter.take(samples)) {
        const AVDictionaryEntry* entry = av_dict_get(frame->metadata, "lavfi.r128.I", nullptr, 0);
        // FFmpeg writes it by the locale.
        const std::string digits = replaced(entry != nullptr ? entry->value : "", ",", ".");
        std::from_chars(digits.data(), digits.data() + digits.size(), loudness);
      }
    }
  }
  return loudness;
}

std::vector<double> waveform_of(const std::filesystem::path& file, const Speech& speech, int count) {
  SoundReader reader(file);
  reader.skip(std::llround(speech.span.lead * sample_rate));
  std::vector<StereoSample> part(std::llround(speech.span.seconds * sample_rate / count));
  std::vector<double> peaks(count);
  for (double& peak : peaks) {
    reader.read(part);
    for (const auto [left, right] : part) peak = std::max<double>({peak, std::abs(left), std::abs(right)});
  }
  const double greatest = std::max(std::ranges::max(peaks), 1e-9);
  for (double& peak : peaks) peak /= greatest;
  return peaks;
}

}  // namespace pendula
