#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/diagnostic.hpp"
#include "base/frame_rate.hpp"
#include "base/image.hpp"

namespace pendula {

enum class Format { mp4, webm, mov, gif, png };
enum class Effort { draft, normal, best };

/// From the extension. Throws an InputError that lists the formats.
[[nodiscard]] Format format_of(const std::filesystem::path& file);

/// The fastest rate that a GIF can hold, up to `wanted`.
[[nodiscard]] FrameRate gif_rate(FrameRate wanted);

/// If a size and rate are past the highest level of a format's codec, says so and names formats that hold
/// them.
[[nodiscard]] std::optional<Diagnostic> level_warning(Format format, Size size, FrameRate rate,
                                                      const Location& where);

struct Audio {
  std::filesystem::path file;
  /// The seconds of it that are kept. Past its end there is silence.
  double from = 0;
  double to = 0;
};

/// All that decides the bytes of a video, but its pixels.
struct Encoding {
  Format format = Format::mp4;
  Size size;
  FrameRate rate;
  FrameRange frames;
  Effort effort = Effort::normal;
  std::optional<int> quality;
  bool alpha = false;
  /// Whether much of the picture changes in every frame, as with a crowd. Otherwise it is sparse line art.
  bool busy = false;
  /// For a GIF.
  std::vector<Pixel> palette;
  std::optional<Audio> audio;
  /// Kept in the file as its comment.
  std::string comment;
  /// Whether a checksum of the packets follows the comment, as its last word.
  bool checksum = false;
  /// Whether `frames` leaves some of the video out. A sequence then keeps the older files outside them.
  bool excerpt = false;
};

[[nodiscard]] std::string ffmpeg_version_text();

}  // namespace pendula
