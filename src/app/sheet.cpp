// A contact sheet.
#include <fmt/format.h>

#include "app/commands.hpp"
#include "base/error.hpp"
#include "png/png.hpp"
#include "render/chapter_cursor.hpp"
#include "resolve/variants.hpp"

namespace pendula {

namespace {

/// Evenly spaced, or if there are enough to go round, so that each chapter has one and the longer ones have
/// more.
std::vector<std::int64_t> sheet_frames(const Lesson& lesson, int count) {
  const std::vector<std::size_t> chapters = lesson.shown_chapters();
  std::vector<std::int64_t> frames;
  if (chapters.size() == 1 || count < std::ssize(chapters)) {
    const Scene& scene = *lesson.chapters[chapters.back()].scene;
    const std::int64_t last = lesson.frames_of(chapters.back()).first + scene.frame_at(scene.duration);
    for (int i = 0; i < count; ++i) frames.push_back(count > 1 ? last * i / (count - 1) : last);
    return frames;
  }
  const auto spare_before = [&](std::int64_t frame) {
    return (count - std::ssize(chapters)) * frame / lesson.frame_count();
  };
  for (const std::size_t chapter : chapters) {
    const FrameRange own = lesson.frames_of(chapter);
    const std::int64_t pictures = 1 + spare_before(own.end) - spare_before(own.first);
    for (std::int64_t i = 0; i < pictures; ++i)
      frames.push_back(own.first + own.count() * (4 * i + 3) / (4 * pictures));
  }
  return frames;
}

}  // namespace

SheetResult write_sheet(Lesson lesson, Size grid, const fs::path& output, const Context& context) {
  lesson.inputs->protect(output);
  if (extension_of(output) != ".png")
    throw InputError({}, fmt::format("cannot tell the format of {}", output.string()),
                     "a sheet ends in .png");
  check_writable(output);
  // Each picture is drawn at its own size, which is sharper than shrinking a large one.
  Size cell = lesson.video().size;
  const double shrink = std::min({1.0, 2400.0 / grid.width / cell.width, 4000.0 / grid.height / cell.height});
  cell = {std::max(2, static_cast<int>(cell.width * shrink)),
          std::max(2, static_cast<int>(cell.height * shrink))};
  lesson = with_video(lesson, [&](Video& video) { video.size = cell; });
  const int gap = std::max(2, cell.width / 50);
  const double text_size = std::max(10, std::min(cell.width, cell.height) / 14);
  const Size pitch{cell.width + gap, cell.height + 2 * static_cast<int>(text_size)};

  const Scene& first = *lesson.chapters[lesson.chapter_at(0)].scene;
  Typesetter typesetter("", std::nullopt, {}, first.language.tag, context);
  ChapterCursor cursor(lesson, ChapterCursor::Warnings::reported);
  DisplayList list;
  const int count = grid.width * grid.height;
  const std::vector<std::int64_t> frames = sheet_frames(lesson, count);
  for (int i = 0; i < count; ++i) {
    context.progress("drawing", i, count);
    const int row = i / grid.width;
    const Box box = Box{0, 0, 1.0 * cell.width, 1.0 * cell.height}.moved(
        {1.0 * gap + i % grid.width * pitch.width, 1.0 * gap + row * pitch.height});
    list.push_back({Bitmap{std::make_shared<const Image>(cursor.draw(frames[i], context.quiet())), box}});
    const Chapter& chapter = lesson.chapters[lesson.chapter_at(frames[i])];
    const std::string words = fmt::format(
        "{} {}{}{}", first.language.number(fmt::format("{:.2f}", lesson.video().rate.time_of(frames[i]))),
        first.language.unit("s"), chapter.name.empty() ? "" : " · ", chapter.name);
    const Lettering label =
        typesetter.set({words, Text::Form::plain, chapter.where},
                       {text_size, std::max(box.width(), 6 * text_size), 1.8 * text_size});
    write(list, label, aligned(label, {box.center().x, box.bottom + 0.9 * text_size}, middle),
          first.theme.ink);
  }
  Image sheet({gap + grid.width * pitch.width, gap + grid.height * pitch.height});
  repair(sheet,
         Rasterizer(sheet.size, Color::from_hex(first.theme.dark ? 0x2A2A2A : 0xDDDDDD)).draw(list, context));
  write_file(output, encode_png(sheet));
  return {output, sheet.size, count};
}

}  // namespace pendula
