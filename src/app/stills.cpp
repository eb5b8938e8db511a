// One frame, and a handout of several.
#include <fmt/format.h>

#include <algorithm>
#include <ostream>
#include <set>

#include "app/commands.hpp"
#include "app/handout_notes.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "png/png.hpp"
#include "render/chapter_cursor.hpp"
#include "resolve/variants.hpp"

namespace pendula {

namespace {

/// `left_out` gains the keys that it cannot draw.
VectorPage page_of(const Lesson& lesson, std::int64_t frame, ChapterCursor& cursor,
                   std::set<std::string>& left_out, const Context& context) {
  VectorPage page;
  const auto add_layer = [&](std::size_t chapter, std::int64_t own_frame, double opacity) {
    const PreparedScene& prepared = cursor.prepare(chapter, context);
    page.layers.push_back(
        {prepared.picture.at(prepared.scene.time_of(own_frame), prepared.with_cache(context)),
         prepared.scene.video.background, opacity});
  };
  const std::size_t chapter = lesson.chapter_at(frame);
  const std::int64_t own_frame = frame - lesson.frames_of(chapter).first;
  const double share =
      share_in_cross_fade(lesson.video().rate.time_of(own_frame), lesson.crossfade_of(chapter));
  if (share < 1) add_layer(chapter - 1, lesson.frames_of(chapter - 1).count() - 1, 1);
  add_layer(chapter, own_frame, share);
  const Scene& scene = *lesson.chapters[chapter].scene;
  if (const double start = share_of_loop_start(scene, own_frame); start > 0)
    add_layer(chapter, 0, share * start);
  if (scene.video.motion_blur > 0 && scene.time_of(own_frame) < scene.duration)
    left_out.insert("'video.motion_blur'");
  for (const VectorPage::Layer& layer : page.layers) {
    if (std::ranges::any_of(layer.list, [](const Item& item) { return item.glow > 0; }))
      left_out.insert("'style.glow'");
  }
  return page;
}

void report_left_out(const std::set<std::string>& keys, const Context& context) {
  if (keys.empty()) return;
  context.report(note(fmt::format("{} cannot be drawn in SVG or PDF, and {} left out",
                                  listed({keys.begin(), keys.end()}, "and"), keys.size() > 1 ? "are" : "is"),
                      "a PNG has it all"));
}

bool is_streamed(const StillRequest& request) { return request.output == "-" && request.stream != nullptr; }

void make_ready(Lesson& lesson, const StillRequest& request) {
  if (!is_streamed(request)) {
    lesson.inputs->protect(request.output);
    check_writable(request.output);
  }
  if (request.transparent) lesson = with_video(lesson, [](Video& video) { video.background.alpha = 0; });
}

/// The chapter's name on the left, and on the right the time as a player shows it.
DisplayList footer_of(const std::string& name, const Scene& scene, double time, const Context& context) {
  const Size frame = scene.video.size;
  const double room = VectorDocument::footer_share * frame.width;
  Typesetter typesetter(scene.font.family, scene.font.file, scene.font.where, scene.language.tag, context);
  DisplayList footer;
  for (const auto& [words, side] : {std::pair(name, 0.0), std::pair(clock_time(time), 1.0)}) {
    const Lettering text = typesetter.set({words}, {0.5 * room, 0.85 * frame.width, 0.7 * room});
    write(footer, text, aligned(text, {side * frame.width, frame.height + 0.6 * room}, {side, 0.5}), Color{});
  }
  return footer;
}

/// A chapter's last frame. If only the title is left by then, it is the last frame that shows the most
/// elements.
std::int64_t frame_for_page(const PreparedScene& prepared, const Context& context) {
  const Scene& scene = prepared.scene;
  if (scene.handout_at) return scene.frame_at(*scene.handout_at);
  std::vector<Schedule> titles;
  std::vector<Schedule> contents;
  for (std::size_t i = 0; i < scene.pendulums.size(); ++i) {
    if (scene.pendulums[i].visible) contents.push_back(prepared.picture.pendulum_schedules()[i]);
  }
  for (const Element& element : scene.elements) {
    const bool stands_alone = element.slot != Slot::attached || element.kind == "shape";
    if (stands_alone && element.slot != Slot::panel && element.kind != "legend" &&
        element.kind != "subtitles")
      (element.slot == Slot::heading ? titles : contents).push_back(prepared.picture.schedule(element));
  }
  const auto shown = [&](const std::vector<Schedule>& schedules, std::int64_t frame) {
    double sum = 0;
    for (const Schedule& schedule : schedules) sum += schedule.at({scene.time_of(frame), 0, context}).level();
    return sum;
  };
  // The very end of a loop that fades is its empty start.
  const std::int64_t last = scene.frame_at(scene.duration + scene.hold - (scene.loop ? scene.loop->fade : 0));
  if (shown(contents.empty() ? titles : contents, last) > 0.5) return last;
  const auto all_shown = [&](std::int64_t frame) {
    return shown(contents, frame) + shown(titles, frame) / 2;
  };
  std::int64_t best = last;
  for (std::int64_t frame = last - 1; frame >= 0; --frame) {
    if (all_shown(frame) > all_shown(best) + 1e-9) best = frame;
  }
  return best;
}

}  // namespace

StillResult write_frame(Lesson lesson, double time, const StillRequest& request, const Context& context) {
  const std::string extension = is_streamed(request) ? ".png" : extension_of(request.output);
  if (extension != ".png" && extension != ".svg" && extension != ".pdf") {
    lesson.inputs->protect(request.output);
    throw InputError({}, fmt::format("cannot tell the format of {}", request.output.string()),
                     "a frame ends in .png, .svg or .pdf");
  }
  if (request.paper && extension != ".pdf")
    throw InputError({}, "--page is only for a PDF", "for other pictures, -r sets the size");
  const std::int64_t frame = lesson.frame_for(time, "--at");
  make_ready(lesson, request);
  const Video& video = lesson.video();
  ChapterCursor cursor(lesson, ChapterCursor::Warnings::reported, frame + 1);
  if (is_streamed(request)) {
    *request.stream << encode_png(cursor.draw(frame, context));
    return {{}, video.size, frame, video.rate.time_of(frame)};
  }
  if (extension == ".png") {
    write_file(request.output, encode_png(cursor.draw(frame, context)));
  } else {
    VectorDocument document(extension == ".svg" ? VectorFormat::svg : VectorFormat::pdf, video.size,
                            request.paper);
    std::set<std::string> left_out;
    document.add(page_of(lesson, frame, cursor, left_out, context), context);
    report_left_out(left_out, context);
    write_file(request.output, document.finish());
  }
  return {request.output, video.size, frame, video.rate.time_of(frame)};
}

HandoutResult write_handout(Lesson lesson, const std::vector<double>& times, const StillRequest& request,
                            const Context& context) {
  if (extension_of(request.output) != ".pdf")
    throw InputError({}, fmt::format("cannot tell the format of {}", request.output.string()),
                     "a handout ends in .pdf");
  std::vector<std::int64_t> frames;
  frames.reserve(times.size());
  for (const double time : times) frames.push_back(lesson.frame_for(time, "--at"));
  const std::vector<std::size_t> chapters = lesson.shown_chapters();
  if (times.empty()) frames.resize(chapters.size());
  make_ready(lesson, request);
  ChapterCursor cursor(lesson, ChapterCursor::Warnings::reported);
  VectorDocument document(VectorFormat::pdf, lesson.video().size, request.paper.value_or(a4_paper));
  std::set<std::string> left_out;
  int pages = 0;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    context.progress("drawing", static_cast<double>(i), static_cast<double>(frames.size()));
    if (times.empty())
      frames[i] = lesson.frames_of(chapters[i]).first +
                  frame_for_page(cursor.prepare(chapters[i], context.quiet()), context);
    const Chapter& chapter = lesson.chapters[lesson.chapter_at(frames[i])];
    VectorPage page = page_of(lesson, frames[i], cursor, left_out, context.quiet());
    page.footer = footer_of(chapter.name, *chapter.scene, lesson.video().rate.time_of(frames[i]), context);
    page.bookmark = chapter.name;
    document.add(page, context);
    ++pages;
    for (VectorPage& notes : times.empty() ? pages_of_notes(chapter, context) : std::vector<VectorPage>()) {
      notes.footer = page.footer;
      document.add(notes, context);
      ++pages;
    }
  }
  report_left_out(left_out, context);
  write_file(request.output, document.finish());
  return {request.output, pages};
}

}  // namespace pendula
