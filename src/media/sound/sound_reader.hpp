#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "av/ffmpeg.hpp"
#include "media/sound/stereo.hpp"

namespace pendula {

/// The sound of a file, as 48 kHz stereo. What is damaged, and all past its end, is silence.
class SoundReader {
 public:
  /// Throws if the file has no sound that this FFmpeg has a decoder for.
  explicit SoundReader(const std::filesystem::path& file);

  /// Fills `samples` with what comes next. Throws if the file ends and all of it was damaged.
  void read(std::span<StereoSample> samples);
  void skip(std::int64_t count);
  /// How long the file lasts, once all of it has been decoded.
  [[nodiscard]] std::optional<double> seconds() const { return seconds_; }

  /// What is wrong in the stretch read so far, each in words that follow the file's name.
  [[nodiscard]] std::vector<std::string> faults() const;

 private:
  void decode_more();
  void decode(const AVPacket& packet);
  [[nodiscard]] bool is_partial_frame(const AVPacket& packet) const;
  /// Returns the seconds that came out of the decoder, or nothing if it failed.
  std::optional<double> receive_frames();
  void pass_over_damage(double seconds);
  void finish(bool at_end_of_file);
  [[nodiscard]] double seconds_decoded() const;

  std::filesystem::path file_;
  Input input_;
  const AVStream* stream_ = nullptr;
  Codec decoder_;
  StereoConverter converter_;
  std::deque<StereoSample> ready_;
  std::int64_t position_ = 0;
  bool has_sound_ = false;
  bool finished_ = false;

  // These two are on the file's own clock.
  std::optional<double> next_packet_due_;
  double last_packet_end_ = 0;

  // These two are in seconds from the first sample.
  std::vector<double> damaged_at_;
  std::optional<double> cut_short_at_;
  std::optional<double> seconds_;
};

}  // namespace pendula
