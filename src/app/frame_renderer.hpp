#pragma once

#include <optional>

#include "app/prepared_scene.hpp"
#include "raster/blur.hpp"
#include "raster/rasterizer.hpp"

namespace pendula {

/// Draws frames in any order, each as damage to the one that it drew before.
class FrameRenderer {
 public:
  explicit FrameRenderer(const PreparedScene& prepared);
  [[nodiscard]] Damage draw(std::int64_t frame, const Context& context);

 private:
  const Scene& scene_;
  PictureCursor cursor_;
  Rasterizer rasterizer_;
  std::optional<Shutter> shutter_;
};

/// Draws whole frames, and is quickest if they are in order.
class StillRenderer {
 public:
  explicit StillRenderer(const PreparedScene& prepared)
      : renderer_(prepared), image_(prepared.scene.video.size) {}
  /// The image lasts until the next call.
  [[nodiscard]] const Image& draw(std::int64_t frame, const Context& context);

 private:
  FrameRenderer renderer_;
  Image image_;
};

}  // namespace pendula
