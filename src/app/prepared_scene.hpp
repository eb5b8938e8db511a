#pragma once

#include "picture/picture.hpp"

namespace pendula {

/// A scene made ready to draw.
struct PreparedScene {
  const Scene scene;
  const Motion motion;
  const Picture picture;

  PreparedScene(Scene loaded, const Context& context)
      : scene(std::move(loaded)), motion(scene, context), picture(scene, motion, context) {}

  /// Those of the scene and its picture, and then `more`.
  [[nodiscard]] std::vector<Diagnostic> warnings(const std::vector<Diagnostic>& more) const;
};

/// The frame nearest a video time. Throws an InputError, which calls the time `what`, if it is not in the
/// video.
[[nodiscard]] std::int64_t frame_for(const Scene& scene, double time, const std::string& what,
                                     const Location& where = {});

}  // namespace pendula
