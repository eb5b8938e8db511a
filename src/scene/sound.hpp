#pragma once

#include <functional>
#include <string_view>

#include "files/input_files.hpp"
#include "sound/sound_cue.hpp"

namespace pendula {

constexpr std::string_view sound_suffixes = ".wav .mp3 .flac .ogg .opus .m4a .aac .webm";

struct Sound {
  SoundCue cue;
  InputFile file;
  /// Whether it is `video.audio`, which by itself goes into the video as it is.
  bool plain = false;
  /// Whether its table says how far it ducks.
  bool has_own_ducking = false;
};

/// Gives the seconds that a sound's file lasts.
using SoundMeter = std::function<double(const Sound&)>;

}  // namespace pendula
