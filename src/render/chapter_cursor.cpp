#include "render/chapter_cursor.hpp"

#include "motion/continuations.hpp"
#include "os/heap.hpp"
#include "raster/cross_fade.hpp"
#include "resolve/steps.hpp"

namespace pendula {

const PreparedScene& ChapterCursor::prepare(std::size_t chapter, const Context& context) {
  if (prepared_ && chapter_ == chapter) return *prepared_;
  renderer_.reset();
  prepared_.reset();
  // Otherwise each thread's heap stays at its own peak, and the peaks of different chapters add up.
  return_free_memory();
  Context with_steps = context;
  if (with_steps.memory_cache == nullptr) with_steps.memory_cache = steps_.get();
  Steps steps = resolve_steps(lesson_, chapter, with_steps);
  const Scene& scene = *lesson_.chapters[chapter].scene;
  const bool carried_on = std::ranges::count(lesson_.chapters, chapter, &Chapter::carries_on) > 0;
  if (!scene.pendulums.empty() && !lesson_.chapters[chapter].carries_on) continuations_.reset();
  if (carried_on && !continuations_) continuations_ = std::make_shared<Continuations>();
  RenderOptions options = options_;
  options.continuations = continuations_;
  // A crowd whose look is changing has a new painter for each frame, which must not start from time 0.
  options.any_order = options.any_order || scene.is_animated();
  if (end_)
    options.drawn_until =
        scene.video.rate.time_of(std::max<std::int64_t>(*end_ - lesson_.frames_of(chapter).first, 0));
  const PreparedScene& prepared =
      prepared_.emplace(lesson_.chapters[chapter].scene, std::move(steps), context, std::move(options));
  chapter_ = chapter;
  if (warnings_ == Warnings::reported && reported_.insert(chapter).second) report_warnings(prepared, context);
  return prepared;
}

Opening ChapterCursor::opening_of(std::size_t chapter, std::int64_t first, const Context& context) {
  const double seconds = lesson_.crossfade_of(chapter);
  if (lesson_.video().rate.time_of(first) >= seconds) return {};
  if (!last_picture_ || last_picture_of_ != chapter - 1) {
    const std::int64_t last = std::max<std::int64_t>(lesson_.frames_of(chapter - 1).count() - 1, 0);
    keep_last_picture(chapter - 1, draw_own(chapter - 1, last, context));
  }
  return {last_picture_, seconds};
}

void ChapterCursor::keep_last_picture(std::size_t chapter, Image picture) {
  last_picture_ = std::make_shared<const Image>(std::move(picture));
  last_picture_of_ = chapter;
}

const Image& ChapterCursor::draw_own(std::size_t chapter, std::int64_t frame, const Context& context) {
  const PreparedScene& prepared = prepare(chapter, context);
  return (renderer_ ? *renderer_ : renderer_.emplace(prepared)).draw(frame, context);
}

const Image& ChapterCursor::draw(std::int64_t frame, const Context& context) {
  const std::size_t chapter = lesson_.chapter_at(frame);
  const std::int64_t own_frame = frame - lesson_.frames_of(chapter).first;
  const Opening opening = opening_of(chapter, own_frame, context);
  const Image& own = draw_own(chapter, own_frame, context);
  if (!opening.before) return own;
  blended_ = own;
  repair(blended_, cross_fade(*opening.before, own, {},
                              share_in_cross_fade(lesson_.video().rate.time_of(own_frame), opening.seconds)));
  return blended_;
}

Handles ChapterCursor::handles(std::int64_t frame, const Context& context) const {
  const PreparedScene& prepared = prepared_.value();
  return prepared.picture.handles(prepared.scene.time_of(frame - lesson_.frames_of(chapter_).first),
                                  renderer_.value().shapes(), context);
}

}  // namespace pendula
