#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/diagnostic.hpp"
#include "base/frame_rate.hpp"
#include "pixels/image.hpp"
#include "sound/sound_cue.hpp"
#include "sound/subtitle_cue.hpp"

namespace pendula {

enum class Format { mp4, webm, mov, gif, png };
enum class Effort { draft, normal, best };

/// What moves: a few lines, a dozen or more, fifty or more, or much of the picture, as with a crowd or a
/// moving camera.
enum class Content { sparse, many_lines, dense_lines, busy };

/// From the extension. Throws an InputError that lists the formats.
[[nodiscard]] Format format_of(const std::filesystem::path& file);

/// The `video.quality` that an effort gives an MP4.
constexpr int usual_quality(Effort effort) {
  return effort == Effort::draft ? 32 : effort == Effort::normal ? 26 : 16;
}

/// The fastest rate that a GIF can hold, up to `wanted`.
[[nodiscard]] FrameRate gif_rate(FrameRate wanted);

/// If a size and rate are past the highest level of a format's codec, says so and names formats that hold
/// them.
[[nodiscard]] std::optional<Diagnostic> level_warning(Format format, Size size, FrameRate rate,
                                                      const Location& where);

struct Audio {
  /// Each with its true end, and the true end of its trim.
  std::vector<SoundCue> cues;
  /// Whether peaks are held below full scale.
  bool limited = true;
  /// The seconds of the mix that are kept.
  double from = 0;
  double to = 0;
};

struct ChapterMark {
  /// Counted from the first of the file.
  std::int64_t frame = 0;
  std::string name;

  bool operator==(const ChapterMark&) const = default;
};

/// In a video for a page. A browser that is asked for a frame decodes from the key frame before it, so this
/// decides how soon another version is shown.
constexpr int page_segment_frames = 60;

/// All that decides the bytes of a video, but its pixels.
struct Encoding {
  Format format = Format::mp4;
  Size size;
  FrameRate rate;
  FrameRange frames;
  Effort effort = Effort::normal;
  std::optional<int> quality;
  bool alpha = false;
  Content content = Content::sparse;
  /// Whether it has gradients, on which errors show far more than on lines.
  bool soft = false;
  /// Whether its stretches may differ in content. Their encoders must all the same share one header.
  bool varied = false;
  /// Such a video is one of many, and must be small and quick to seek in.
  bool is_for_page = false;
  /// For a GIF.
  std::vector<Pixel> palette;
  std::optional<Audio> audio;
  std::vector<ChapterMark> chapters;
  /// For a track of their own, and its language in three letters.
  std::vector<SubtitleCue> subtitles;
  std::string language;
  /// Kept in the file as its comment. A checksum of the packets replaces any blank one in it.
  std::string comment;
};

[[nodiscard]] std::string ffmpeg_version_text();

}  // namespace pendula
