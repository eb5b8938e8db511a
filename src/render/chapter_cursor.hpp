#pragma once

#include <set>

#include "render/frame_renderer.hpp"
#include "scene/lesson.hpp"

namespace pendula {

/// One consumer's way through a lesson. It has at most one chapter computed and in memory.
class ChapterCursor {
 public:
  enum class Warnings { reported, left_to_caller };

  /// The lesson must outlive it. No frame from `end` on will be asked for. It sets what `options` says
  /// of a single chapter.
  ChapterCursor(const Lesson& lesson, Warnings warnings, std::optional<std::int64_t> end = {},
                RenderOptions options = {})
      : lesson_(lesson), warnings_(warnings), end_(end), options_(std::move(options)) {}

  /// It lasts until another chapter is needed, which any other call may do.
  const PreparedScene& prepare(std::size_t chapter, const Context& context);
  /// What the frames of a chapter are blended over, from its own frame `first` on.
  [[nodiscard]] Opening opening_of(std::size_t chapter, std::int64_t first, const Context& context);
  /// Saves opening_of() from drawing a chapter's last picture again.
  void keep_last_picture(std::size_t chapter, Image picture);

  /// A frame of the lesson. The image lasts until the next call.
  [[nodiscard]] const Image& draw(std::int64_t frame, const Context& context);
  /// Of the frame that draw() has just given. They point into its chapter.
  [[nodiscard]] Handles handles(std::int64_t frame, const Context& context) const;

 private:
  [[nodiscard]] const Image& draw_own(std::size_t chapter, std::int64_t frame, const Context& context);

  const Lesson& lesson_;
  Warnings warnings_;
  std::optional<std::int64_t> end_;
  RenderOptions options_;
  std::set<std::size_t> reported_;
  /// A chapter that carries on needs the step of each one before it, and goes on with their motion.
  std::unique_ptr<MemoryCache> steps_ = std::make_unique<MemoryCache>();
  std::shared_ptr<Continuations> continuations_;
  std::size_t chapter_ = 0;
  std::optional<PreparedScene> prepared_;
  std::optional<StillRenderer> renderer_;
  std::size_t last_picture_of_ = 0;
  std::shared_ptr<const Image> last_picture_;
  Image blended_;
};

}  // namespace pendula
