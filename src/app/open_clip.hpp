#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "app/tables/sampler.hpp"
#include "cache/memory_cache.hpp"
#include "render/chapter_cursor.hpp"
#include "resolve/load.hpp"

namespace pendula {

/// A lesson that another program holds, through the C++ API or Python, and what is kept between its calls.
/// Threads may share it.
class OpenClip {
 public:
  /// `overrides` are those that the lesson was loaded with.
  OpenClip(Lesson lesson, Overrides overrides);

  [[nodiscard]] const Lesson& lesson() const { return lesson_; }
  [[nodiscard]] const Overrides& overrides() const { return overrides_; }
  /// With it, one call finds the motion of another. A lesson gets none, since it would keep all its chapters.
  [[nodiscard]] Context with_cache(Context context) const;

  /// None for a scene.
  [[nodiscard]] std::vector<std::string> chapters() const;
  [[nodiscard]] std::shared_ptr<OpenClip> chapter(const std::string& name) const;
  /// This and sampler() need a scene, or one chapter. `call` is what the error names.
  [[nodiscard]] std::vector<std::string> pendulums() const;
  [[nodiscard]] const Sampler& sampler(const std::string& call) const;
  /// The simulated time up to which a pendulum's motion is true.
  [[nodiscard]] double horizon(const std::string& pendulum, const Context& context) const;
  /// Four bytes a pixel from the top left: sRGB with straight alpha.
  [[nodiscard]] std::vector<std::uint8_t> frame(double time, const Context& context) const;

 private:
  Lesson lesson_;
  Overrides overrides_;
  mutable MemoryCache memory_cache_;
  /// Of the first chapter that is shown.
  Sampler sampler_{lesson_, lesson_.chapter_at(0)};
  mutable std::mutex mutex_;
  /// It is kept so that a crowd is not stepped from its start for each frame.
  mutable ChapterCursor cursor_{lesson_, ChapterCursor::Warnings::reported};
};

}  // namespace pendula
