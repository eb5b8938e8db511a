#include "studio/preview/preview.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.hpp"
#include "base/fingerprint.hpp"

namespace pendula {

namespace {

/// Past 4K, a frame is more than a page can take in good time.
constexpr std::size_t most_exact_pixels = std::size_t{4096} * 2160;

Size size_for(const FrameWish& wish, Size video) {
  const int own = std::min(video.width, video.height);
  const double share = std::sqrt(1.0 * most_exact_pixels / static_cast<double>(video.area()));
  const int side = std::min(wish.fidelity == Fidelity::exact ? own : std::max(wish.shorter_side, 120),
                            static_cast<int>(own * std::min(share, 1.0)));
  return side >= own ? video : resized(video, side);
}

/// How far to compute. An edit near the start then costs little, and a scrub seldom needs more.
std::int64_t end_for(const FrameWish& wish, const Lesson& lesson, std::size_t chapter, bool costly) {
  if (wish.playing) return lesson.frame_count();
  const std::int64_t first = lesson.frames_of(chapter).first;
  const double time = lesson.video().rate.time_of(wish.frame - first);
  double seconds = time < 2 || costly ? 2 : 128;
  while (seconds <= time) seconds *= 2;
  return std::min(std::max(first + lesson.video().rate.nearest_frame(seconds), wish.frame + 1),
                  lesson.frame_count());
}

}  // namespace

void Preview::draw(const Revision& revision, FrameWish wish,
                   const std::function<void(const PreviewFrame&)>& use) {
  if (!revision.lesson) throw InputError("there is no picture until the scene has no error");
  const Lesson& lesson = *revision.lesson;
  wish.frame = std::clamp<std::int64_t>(wish.frame, 0, lesson.frame_count() - 1);
  const std::size_t chapter = lesson.chapter_at(wish.frame);
  const Scene& scene = *lesson.chapters[chapter].scene;
  const bool costly = is_above_fidelity(scene, Fidelity::coarse);
  if (wish.fidelity == Fidelity::coarse && !costly) wish.fidelity = Fidelity::moving;
  const Size size = size_for(wish, lesson.video().size);
  const std::int64_t end = end_for(wish, lesson, chapter, costly);
  const std::string topic = fingerprint(revision.number, wish.fidelity, size.width, size.height, wish.posing);

  const Turns::Turn turn(turns_, fingerprint(topic, chapter, end));
  progress_.set("", 0);
  if (!wish.posing || !before_drag_) before_drag_ = revision.lesson;
  const bool holds_cameras = wish.posing && cameras_chapter_ == chapter;
  for (auto& stale : stages_) {
    if (stale && stale->revision != revision.number) stale.reset();
  }
  auto& stage = stages_.at(static_cast<std::size_t>(wish.fidelity));
  if (!stage || stage->topic != topic || stage->end < end) {
    stage.reset();
    stage.reset(
        new Stage{revision.number, topic, end, holds_cameras ? cameras_ : nullptr,
                  preview_of(wish.posing ? posed(lesson, *before_drag_) : lesson, wish.fidelity, size)});
  }

  Context context = context_;
  context.stop = &turn.abandoned;
  static_cast<void>(stage->cursor.opening_of(chapter, wish.frame - lesson.frames_of(chapter).first, context));
  stage->cursor.prepare(chapter, context);
  context.stop = &turn.superseded;
  const Image& picture = stage->cursor.draw(wish.frame, context);
  // An edit prepares up to three stages, and a result should outlast a few edits that it has no part in.
  if (std::exchange(stage->chapter, chapter) != chapter) context.memory_cache->forget_replaced(8);

  Sent& sent = sent_.at(wish.fidelity == Fidelity::exact ? 1 : 0);
  if (sent.serial != wish.known) sent.picture = {};
  sent.serial = ++serial_;
  const Handles handles = stage->cursor.handles(wish.frame, context);
  if (!holds_cameras) {
    cameras_ = handles.cameras;
    cameras_chapter_ = chapter;
  }
  use({wish.frame, chapter, wish.fidelity, is_above_fidelity(scene, wish.fidelity), size, sent.serial,
       patch_to(picture, sent.picture), handles});
}

}  // namespace pendula
