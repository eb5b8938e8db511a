#pragma once

#include <nlohmann/json.hpp>

#include <cstddef>
#include <string>
#include <vector>

#include "app/page/versions.hpp"
#include "app/results.hpp"

namespace pendula {

/// What a page holds. Its first video is the whole of the version that it opens on. Each of the others is a
/// stretch in which a version differs from all before it.
struct PagePlan {
  struct Excerpt {
    std::size_t version = 0;
    FrameRange frames;
  };

  std::vector<Excerpt> videos;
  /// Of the chapters, each compressed.
  std::vector<std::string> details;
  /// The `Page` of player/protocol.ts, less its `files`.
  nlohmann::json contents;
  /// For each chapter with a pendulum, of the version that is true for the shortest time.
  std::vector<Trust> trust;
};

/// Throws an InputError for a choice that changes nothing, and for a stop that no version reaches.
[[nodiscard]] PagePlan plan_page(const Lesson& lesson, const LessonVersions& versions,
                                 const Context& context);

}  // namespace pendula
