#pragma once

#include <functional>
#include <optional>

#include "app/results.hpp"
#include "base/context.hpp"

namespace pendula {

/// Renders into a file, at a `video.quality` or else at the scene's own.
using RenderAttempt = std::function<VideoResult(const std::filesystem::path& file, std::optional<int> quality,
                                                const Context& context)>;

/// Renders as finely as keeps `file` within a size, which takes a few attempts. `usual` is about the quality
/// of the first. Throws, and leaves the file as it was, if even the coarsest is too large.
[[nodiscard]] VideoResult render_within(double megabytes, const std::filesystem::path& file, int usual,
                                        const RenderAttempt& attempt, const Context& context);

}  // namespace pendula
