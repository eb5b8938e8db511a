#pragma once

#include <optional>
#include <vector>

#include "base/sound_cue.hpp"
#include "media/sound_reader.hpp"

namespace pendula {

[[nodiscard]] inline std::int64_t samples_in(double seconds) { return std::llround(seconds * sample_rate); }

/// The trimmed stretch of a cue's file, over and over for as long as the cue lasts. The file is open only
/// meanwhile.
class CueReader {
 public:
  explicit CueReader(SoundCue cue)
      : cue_(std::move(cue)),
        length_(samples_in(cue_.to) - samples_in(cue_.at)),
        period_(cue_.loop ? samples_in(cue_.trim_end - cue_.trim_start) : length_) {}

  [[nodiscard]] std::int64_t length() const { return length_; }
  [[nodiscard]] std::int64_t position() const { return position_; }
  /// Empty at its end.
  [[nodiscard]] std::vector<StereoSample> next_block();

 private:
  SoundCue cue_;
  std::int64_t length_;
  std::int64_t period_;
  std::int64_t position_ = 0;
  std::optional<SoundReader> reader_;
  /// A short loop, which is decoded only once.
  std::vector<StereoSample> loop_;
};

}  // namespace pendula
