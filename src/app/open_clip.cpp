#include "app/open_clip.hpp"

#include <fmt/format.h>

#include <utility>

#include "app/check.hpp"
#include "base/error.hpp"

namespace pendula {

OpenClip::OpenClip(Lesson lesson, Overrides overrides)
    : lesson_(std::move(lesson)), overrides_(std::move(overrides)) {}

Context OpenClip::with_cache(Context context) const {
  if (lesson_.shown_chapters().size() == 1) context.memory_cache = &memory_cache_;
  return context;
}

std::vector<std::string> OpenClip::chapters() const {
  std::vector<std::string> names;
  for (const std::size_t index : lesson_.shown_chapters()) {
    if (lesson_.has_chapters()) names.push_back(lesson_.chapters[index].name);
  }
  return names;
}

std::shared_ptr<OpenClip> OpenClip::chapter(const std::string& name) const {
  Lesson lesson = lesson_;
  lesson.selected = lesson.selected.value_or(0) + find_chapter(chapters(), name, {lesson.file.string()});
  return std::make_shared<OpenClip>(std::move(lesson), overrides_);
}

std::vector<std::string> OpenClip::pendulums() const {
  const Sampler& own = lesson_.shown_chapters().size() == 1 ? sampler_ : sampler("pendulums()");
  std::vector<std::string> names;
  for (const Pendulum& pendulum : own.scene().pendulums) names.push_back(pendulum.name);
  return names;
}

const Sampler& OpenClip::sampler(const std::string& call) const {
  static_cast<void>(lesson_.only_chapter(call, "chapter(NAME)"));
  return sampler_;
}

double OpenClip::horizon(const std::string& pendulum, const Context& context) const {
  const std::size_t index = sampler("horizon()").find(pendulum);
  if (const Pendulum& own = sampler_.scene().pendulums[index]; own.is_measured())
    throw InputError(fmt::format("pendulum \"{}\" is measured, so it has no horizon", own.name));
  std::vector<Diagnostic> warnings;
  const std::lock_guard lock(mutex_);
  return assess(cursor_.prepare(lesson_.chapter_at(0), with_cache(context)), "", warnings, context)
      .pendulums[index]
      .true_until;
}

std::vector<std::uint8_t> OpenClip::frame(double time, const Context& context) const {
  const std::int64_t index = lesson_.frame_for(time, "the time");
  const std::lock_guard lock(mutex_);
  const Image& image = cursor_.draw(index, with_cache(context));
  std::vector<std::uint8_t> rgba;
  rgba.reserve(4 * image.size.area());
  for (const Pixel pixel : image.pixels) {
    for (const unsigned shift : {16U, 8U, 0U, 24U})
      rgba.push_back(static_cast<std::uint8_t>(straight_alpha(pixel) >> shift));
  }
  return rgba;
}

}  // namespace pendula
