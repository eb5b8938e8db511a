#include "media/voice/draft.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdint>

extern "C" {
#include <libavutil/intreadwrite.h>
}

#include "base/error.hpp"
#include "base/text.hpp"
#include "files/files.hpp"
#include "media/voice/measure.hpp"
#include "os/process.hpp"

namespace pendula {
namespace {

/// Makes a plain WAV file take `share` times as long.
void stretch_wav(std::string& wav, double share) {
  constexpr std::size_t rate_at = 24;
  constexpr std::size_t bytes_per_second_at = 28;
  constexpr std::size_t bytes_per_sample_at = 32;
  const auto rate = static_cast<std::uint32_t>(std::ceil(AV_RL32(&wav[rate_at]) / share));
  AV_WL32(&wav[rate_at], rate);
  AV_WL32(&wav[bytes_per_second_at], rate * AV_RL16(&wav[bytes_per_sample_at]));
}

}  // namespace

std::string speak_draft(const std::string& text, const std::string& voice, double seconds,
                        const Location& where, const Context& context) {
  const ScratchFolder folder;
  const fs::path wav = folder.path() / "line.wav";
  const fs::path log = folder.path() / "messages";
  // From a file, no text can be taken for an option. Double brackets would hold phonemes.
  write_file(folder.path() / "line.txt", replaced(replaced(text, "[", "("), "]", ")"));
  const auto seconds_at = [&](double words_per_minute) {
    const Command command{{"espeak-ng", "-v", voice, "-s", std::to_string(std::lround(words_per_minute)),
                           "-b", "1", "-f", "line.txt", "-w", "line.wav"},
                          {},
                          folder.path(),
                          log};
    const Outcome outcome = run(command, std::chrono::seconds(60), context);
    if (outcome == Outcome::not_installed)
      throw RunError(where, "this line has no recording, and its draft voice needs the program espeak-ng",
                     "install the package espeak-ng, or give the line a 'file'");
    if (outcome != Outcome::succeeded || !fs::exists(wav))
      throw RunError(where, "espeak-ng could not speak this line: " + trimmed(read_file(log)));
    return find_speech(wav, 100 * seconds).span.seconds;
  };

  double rate = 165;
  double spoken = seconds_at(rate);
  for (int tries = 0; tries < 2 && spoken > 0 && std::abs(spoken / seconds - 1) > 0.02; ++tries) {
    rate = std::clamp(rate * spoken / seconds, 100.0, 450.0);
    spoken = seconds_at(rate);
  }
  // What is left changes the pitch too, so a line that is still short is hardly slowed down.
  std::string bytes = read_file(wav);
  if (spoken > 0) stretch_wav(bytes, std::clamp(seconds / spoken, 0.1, 1.04));
  return bytes;
}

}  // namespace pendula
