#pragma once

#include "cache/memory_cache.hpp"
#include "picture/picture.hpp"

namespace pendula {

/// A scene made ready to draw.
struct PreparedScene {
  const std::shared_ptr<const Scene> resolved;
  const Scene& scene = *resolved;
  /// Without one in the context, results are kept for as long as the scene is.
  const std::unique_ptr<MemoryCache> own_cache;
  MemoryCache* const memory_cache;
  const Motion motion;
  const Picture picture;

  PreparedScene(std::shared_ptr<const Scene> to_draw, Steps steps, const Context& context,
                RenderOptions options = {})
      : resolved(std::move(to_draw)),
        own_cache(context.memory_cache != nullptr ? nullptr : std::make_unique<MemoryCache>()),
        memory_cache(own_cache ? own_cache.get() : context.memory_cache),
        motion(scene, std::move(steps), with_cache(context), (options.drawn = true, std::move(options))),
        picture(scene, motion, with_cache(context)) {}

  [[nodiscard]] Context with_cache(Context context) const {
    context.memory_cache = memory_cache;
    return context;
  }
  /// Those of the scene, its steps and its picture, and then `more`.
  [[nodiscard]] std::vector<Diagnostic> warnings(const std::vector<Diagnostic>& more) const;
};

/// Reports those warnings, with those of its steps.
void report_warnings(const PreparedScene& prepared, const Context& context);

/// The same for a command that draws nothing.
void report_motion_warnings(const Scene& scene, const Motion& motion, const Context& context);

}  // namespace pendula
