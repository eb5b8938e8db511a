#pragma once

#include <functional>
#include <optional>

#include "app/commands.hpp"
#include "base/context.hpp"

namespace pendula {

struct SizeLimit {
  double megabytes = 0;
  /// The scene's own `video.quality`. Nothing finer is tried.
  std::optional<int> quality;
  /// About what the scene gets if it has none.
  int usual_quality = 0;
};

/// Of a request that has `most_megabytes`.
[[nodiscard]] SizeLimit size_limit_of(const Lesson& lesson, const RenderRequest& request);

/// With that `video.quality`, or else with its own.
[[nodiscard]] Lesson with_quality(const Lesson& lesson, std::optional<int> quality);

/// Renders into a folder, at a `video.quality` or else at the scene's own.
using RenderAttempt =
    std::function<VideoResult(const fs::path& folder, std::optional<int> quality, const Context& context)>;

/// The scene as it is, or if that is too large, at the finest quality that fits. That takes a few attempts,
/// each in a folder of its own under `scratch`. Throws if even the coarsest is too large.
[[nodiscard]] VideoResult best_within(const SizeLimit& limit, const fs::path& scratch,
                                      const RenderAttempt& attempt, const Context& context);

}  // namespace pendula
