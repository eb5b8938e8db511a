#include "app/size_limit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/files.hpp"

namespace pendula {

VideoResult render_within(double megabytes, const fs::path& file, int usual, const RenderAttempt& attempt,
                          const Context& context) {
  constexpr int coarsest = 51;
  const ScratchFolder scratch(fs::absolute(file).parent_path());
  const auto path_of = [&](int quality) {
    return scratch.path() / (std::to_string(quality) + file.extension().string());
  };
  const auto excess = [&](const VideoResult& result) {
    return std::log2(static_cast<double>(result.bytes) / (megabytes * 1e6));
  };
  VideoResult last = attempt(path_of(0), std::nullopt, context);
  std::optional<VideoResult> best = excess(last) <= 0 ? std::optional(last) : std::nullopt;
  double seconds = last.seconds_taken;
  // Its warnings have been given.
  Context again = context;
  again.on_diagnostic = {};
  // Seven steps about halve the size. The search ends within a tenth of the limit, or when no step is left.
  int too_large = usual;
  int fits = best ? usual : coarsest + 1;
  for (int quality = usual; fits - too_large > 1 && !(best && excess(*best) > -0.15);) {
    quality = std::clamp(quality + static_cast<int>(std::ceil(7 * excess(last))), too_large + 1, fits - 1);
    last = attempt(path_of(quality), quality, again);
    seconds += last.seconds_taken;
    (excess(last) <= 0 ? fits : too_large) = quality;
    if (excess(last) <= 0) best = last;
  }
  if (!best)
    throw RunError(
        {},
        fmt::format("even at the coarsest quality the file has {:.3g} MB, which is more than --max-size",
                    static_cast<double>(last.bytes) / 1e6),
        "shorten it, or lower its size or rate with -q");
  if (fits != usual)
    context.report(note(fmt::format("'video.quality' = {} keeps the file within {:g} MB", fits, megabytes)));
  const PendingFile pending(file);
  fs::copy_file(best->file, pending.path());
  pending.commit();
  best->file = file;
  best->seconds_taken = seconds;
  return *best;
}

}  // namespace pendula
