#include "app/output/size_limit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "resolve/variants.hpp"

namespace pendula {

SizeLimit size_limit_of(const Lesson& lesson, const RenderRequest& request) {
  return {request.most_megabytes.value(), lesson.video().quality, usual_quality(request.effort)};
}

Lesson with_quality(const Lesson& lesson, std::optional<int> quality) {
  return quality ? with_video(lesson, [&](Video& video) { video.quality = quality; }) : lesson;
}

VideoResult best_within(const SizeLimit& limit, const fs::path& scratch, const RenderAttempt& attempt,
                        const Context& context) {
  constexpr int coarsest = 51;
  const auto path_of = [&](int quality) { return scratch / std::to_string(quality); };
  const auto excess = [&](const VideoResult& result) {
    return std::log2(static_cast<double>(result.bytes) / (limit.megabytes * 1e6));
  };
  VideoResult last = attempt(path_of(0), std::nullopt, context);
  std::optional<VideoResult> best = excess(last) <= 0 ? std::optional(last) : std::nullopt;
  double seconds = last.seconds_taken;
  // The first attempt has already reported the warnings.
  Context again = context;
  again.on_diagnostic = {};
  // The settings of a scene with no quality are not on this scale. With a glow, they make a larger file than
  // a finer quality does. So they show only where to start, and rule out none.
  int too_large = limit.quality.value_or(0);
  int fits = best ? 0 : coarsest + 1;
  double steps_to_halve = 7;
  for (int quality = limit.quality.value_or(limit.usual_quality); fits - too_large > 1;) {
    const bool on_the_scale = quality == too_large || quality == fits;
    const int earlier_quality = quality;
    const double earlier_excess = excess(last);
    quality = std::clamp(quality + static_cast<int>(std::ceil(steps_to_halve * earlier_excess)),
                         too_large + 1, fits - 1);
    last = attempt(path_of(quality), quality, again);
    seconds += last.seconds_taken;
    (excess(last) <= 0 ? fits : too_large) = quality;
    if (excess(last) <= 0) best = last;
    // Where sound is much of the file, a step does far less.
    if (on_the_scale)
      steps_to_halve =
          1 / std::clamp((earlier_excess - excess(last)) / (quality - earlier_quality), 0.002, 0.25);
  }
  if (!best)
    throw RunError(
        {},
        fmt::format("even at the coarsest quality the file has {:.3g} MB, which is more than --max-size",
                    static_cast<double>(last.bytes) / 1e6),
        "shorten it, or lower its size or rate with -q");
  if (fits > 0)
    context.report(
        note(fmt::format("'video.quality' = {} keeps the file within {:g} MB", fits, limit.megabytes)));
  best->seconds_taken = seconds;
  return *best;
}

}  // namespace pendula
