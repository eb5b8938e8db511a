#pragma once

#include <cmath>
#include <filesystem>
#include <memory>

#include "sound/score.hpp"

namespace pendula {

class ScratchFolder;

/// A sound file's place in a mix. Times are in seconds.
struct SoundCue {
  std::filesystem::path file;
  /// On the video's clock.
  double at = 0;
  double to = INFINITY;
  /// On the file's clock.
  double trim_start = 0;
  double trim_end = INFINITY;
  double gain_db = 0;
  double fade_in = 0;
  double fade_out = 0;
  bool loop = false;
  /// How far it is lowered while any sound that does not duck is heard.
  double duck_db = 0;
  /// In place of the file.
  std::shared_ptr<const Score> score;
  /// If the file was made for this mix, what keeps it there.
  std::shared_ptr<const ScratchFolder> scratch;

  /// Whether it is meant to be heard to its end, as a voice is and music is not.
  [[nodiscard]] bool leads() const { return !loop && duck_db == 0; }
  /// The video time at which it ends, if its file is this long.
  [[nodiscard]] double end(double file_seconds) const {
    return loop ? to : std::fmin(to, at + std::fmin(file_seconds, trim_end) - trim_start);
  }
};

}  // namespace pendula
