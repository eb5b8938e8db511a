#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "cache/memory_cache.hpp"
#include "render/chapter_cursor.hpp"
#include "resolve/variants.hpp"
#include "studio/preview/picture_patch.hpp"
#include "studio/preview/progress.hpp"
#include "studio/preview/turns.hpp"
#include "studio/workspace.hpp"

namespace pendula {

struct FrameWish {
  std::int64_t frame = 0;
  Fidelity fidelity = Fidelity::coarse;
  /// In pixels. An exact frame ignores it, and has the video's size.
  int shorter_side = 0;
  /// Whether the frames after it will be wanted too.
  bool playing = false;
  /// Whether a start is being dragged. Every pendulum is then shown from its start, by a camera that keeps
  /// still.
  bool posing = false;
  /// The serial of the picture of that kind, exact or not, that the page already has.
  int known = 0;
};

struct PreviewFrame {
  std::int64_t frame = 0;
  std::size_t chapter = 0;
  /// It is higher than was wished for, if that costs no more.
  Fidelity fidelity{};
  /// Whether it differs from the video's frame in more than its size.
  bool simplified = false;
  Size size;
  int serial = 0;
  PicturePatch patch;
  Handles handles;
};

/// Draws the frames that the page asks for, with the code that draws the video. Any thread may ask.
class Preview {
 public:
  /// The context's memory_cache holds the results that outlive an edit.
  explicit Preview(const Context& context) : context_(progress_.watching(context)) {}

  /// The handles are good only during the call of `use`. Throws Cancelled if a newer wish comes first.
  void draw(const Revision& revision, FrameWish wish, const std::function<void(const PreviewFrame&)>& use);
  [[nodiscard]] const Progress& progress() const { return progress_; }
  void close() { turns_.close(); }

 private:
  /// A lesson at one fidelity and size, ready for any frame before `end`.
  struct Stage {
    int revision;
    std::string topic;
    std::int64_t end;
    std::shared_ptr<const HeldCameras> cameras;
    Lesson lesson;
    ChapterCursor cursor{
        lesson, ChapterCursor::Warnings::left_to_caller, end, {.any_order = true, .held_cameras = cameras}};
    std::optional<std::size_t> chapter;
  };
  struct Sent {
    Image picture;
    int serial = 0;
  };

  Progress progress_;
  Context context_;
  Turns turns_;
  std::array<std::unique_ptr<Stage>, 3> stages_;
  std::shared_ptr<const Lesson> before_drag_;
  /// Of the last picture before a drag, and its chapter.
  std::shared_ptr<const HeldCameras> cameras_;
  std::size_t cameras_chapter_ = 0;
  std::array<Sent, 2> sent_;
  int serial_ = 0;
};

}  // namespace pendula
