#include "media/cue_reader.hpp"

#include <algorithm>

namespace pendula {

std::vector<StereoSample> CueReader::next_block() {
  constexpr std::int64_t block = 4096;
  constexpr std::int64_t longest_kept = 30 * std::int64_t{sample_rate};
  if (position_ >= length_ || period_ < 1) {
    reader_.reset();
    loop_ = {};
    return {};
  }
  const std::int64_t phase = position_ % period_;
  if (phase == 0 && loop_.empty()) {
    reader_.emplace(cue_.file).skip(samples_in(cue_.trim_start));
    if (cue_.loop && period_ <= longest_kept) {
      loop_.resize(period_);
      reader_->read(loop_);
    }
  }
  std::vector<StereoSample> samples(
      std::min({block, length_ - position_, loop_.empty() ? period_ - phase : block}));
  if (loop_.empty()) reader_.value().read(samples);
  for (std::size_t i = 0; i < samples.size() && !loop_.empty(); ++i)
    samples[i] = loop_[(phase + i) % loop_.size()];
  position_ += std::ssize(samples);
  return samples;
}

}  // namespace pendula
