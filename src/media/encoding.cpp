#include "media/encoding.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "av/ffmpeg.hpp"
#include "base/error.hpp"
#include "files/files.hpp"

namespace pendula {

Format format_of(const std::filesystem::path& file) {
  const std::map<std::string, Format> formats{{".mp4", Format::mp4},
                                              {".webm", Format::webm},
                                              {".mov", Format::mov},
                                              {".gif", Format::gif},
                                              {".png", Format::png}};
  const auto found = formats.find(extension_of(file));
  if (found != formats.end()) return found->second;
  throw InputError({}, fmt::format("cannot tell the format of {}", file.string()),
                   "end it in .mp4, .webm, .mov or .gif, or name a sequence such as frames/%05d.png");
}

FrameRate gif_rate(FrameRate wanted) {
  // A GIF counts in hundredths of a second, and browsers slow down anything shorter than two of them.
  const int delay = std::max(2, static_cast<int>(std::ceil(100 / wanted.per_second() - 1e-9)));
  const int common = std::gcd(100, delay);
  return {100 / common, delay / common};
}

std::string ffmpeg_version_text() { return av_version_info(); }

}  // namespace pendula
