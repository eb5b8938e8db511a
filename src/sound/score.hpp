#pragma once

#include <vector>

namespace pendula {

/// Sound that is to be synthesised. Its times count from the start of its cue.
struct Score {
  /// A pitch in Hz, and its amplitude in each channel.
  struct Sounding {
    float frequency = 0;
    float left = 0;
    float right = 0;
  };
  struct Note {
    double at = 0;
    Sounding sounding;
  };
  static constexpr int control_rate = 250;

  /// Steady tones, each as it is `control_rate` times a second. Past its last, it is silent.
  std::vector<std::vector<Sounding>> tones;
  /// In order of time.
  std::vector<Note> notes;
  /// The seconds for which a note rings.
  double decay = 1;
  /// Whether the notes are struck ten times as sharply.
  bool clicks = false;
};

}  // namespace pendula
