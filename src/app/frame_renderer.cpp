#include "app/frame_renderer.hpp"

namespace pendula {

FrameRenderer::FrameRenderer(const PreparedScene& prepared)
    : scene_(prepared.scene),
      cursor_(prepared.picture),
      rasterizer_(prepared.scene.video.size, prepared.scene.video.background) {
  if (prepared.scene.video.motion_blur > 0) shutter_.emplace(prepared.scene.video.size);
}

Damage FrameRenderer::draw(std::int64_t frame, const Context& context) {
  const double time = scene_.time_of(frame);
  const auto draw_at = [&](double early) {
    return rasterizer_.draw(cursor_.at(time, context, early), context);
  };
  if (!shutter_) return draw_at(0);
  // The shutter closes at the frame's own time. In the hold, nothing moves.
  const int pictures = time < scene_.duration ? 16 : 1;
  const double open = scene_.video.motion_blur * scene_.video.rate.time_of(1);
  return shutter_->expose(pictures, [&](int i) { return draw_at(open * (pictures - 1 - i) / pictures); });
}

const Image& StillRenderer::draw(std::int64_t frame, const Context& context) {
  repair(image_, renderer_.draw(frame, context));
  return image_;
}

}  // namespace pendula
