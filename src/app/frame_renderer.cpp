#include "app/frame_renderer.hpp"

#include <utility>

#include "raster/cross_fade.hpp"

namespace pendula {

FrameRenderer::FrameRenderer(const PreparedScene& prepared, Opening opening, bool keep_picture)
    : prepared_(prepared),
      cursor_(prepared.picture),
      rasterizer_(prepared.scene.video.size, prepared.scene.video.background),
      opening_(std::move(opening)) {
  if (prepared.scene.video.motion_blur > 0) shutter_.emplace(prepared.scene.video.size);
  if (keep_picture || opening_.before) own_picture_.emplace(prepared.scene.video.size);
}

Damage FrameRenderer::draw_unblended(std::int64_t frame, const Context& context) {
  const Scene& scene = prepared_.scene;
  const double time = scene.time_of(frame);
  const auto draw_at = [&](double early) {
    return rasterizer_.draw(cursor_.at(time, context, early), context);
  };
  if (!shutter_) return draw_at(0);
  // The shutter closes at the frame's own time. In the hold, nothing moves.
  const int pictures = time < scene.duration ? 16 : 1;
  const double open = scene.video.motion_blur * scene.video.rate.time_of(1);
  return shutter_->expose(pictures, [&](int i) { return draw_at(open * (pictures - 1 - i) / pictures); });
}

Damage FrameRenderer::draw(std::int64_t frame, const Context& context) {
  Damage damage = draw_unblended(frame, prepared_.with_memo(context));
  if (own_picture_) repair(*own_picture_, damage);
  const double share =
      opening_.before ? share_in_cross_fade(prepared_.scene.video.rate.time_of(frame), opening_.seconds) : 1;
  if (!std::exchange(blended_, share < 1) && share == 1) return damage;
  return cross_fade(*opening_.before, own_picture(), damage, share);
}

const Image& StillRenderer::draw(std::int64_t frame, const Context& context) {
  static_cast<void>(renderer_.draw(frame, context));
  return renderer_.own_picture();
}

}  // namespace pendula
