#include "app/output/video_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "app/check.hpp"
#include "app/output/sequence_files.hpp"
#include "base/text.hpp"
#include "elements/backdrop.hpp"
#include "media/codecs/palette.hpp"
#include "media/subtitle_formats.hpp"
#include "render/chapter_cursor.hpp"
#include "render/open_lesson.hpp"
#include "render/pipeline.hpp"
#include "render/recordings.hpp"
#include "render/sounds.hpp"
#include "render/subtitles.hpp"
#include "resolve/loop.hpp"

namespace pendula {
namespace {

Content content_of(const PreparedScene& prepared) {
  if (prepared.picture.sequential() || prepared.picture.camera_moves()) return Content::busy;
  std::size_t shown = 0;
  for (const Pendulum& pendulum : prepared.scene.pendulums) {
    if (pendulum.visible) shown += pendulum.members[0].turn ? 1 : pendulum.members.size();
  }
  return shown >= 50 ? Content::dense_lines : shown >= 12 ? Content::many_lines : Content::sparse;
}

bool has_gradients(const Scene& scene) {
  const auto shaded = [](const Instance<Backdrop>& one) {
    return one.value.colors.size() > 1 || one.value.vignette > 0;
  };
  return scene.glow() > 0 ||
         (scene.video.background.alpha == 1 && std::ranges::any_of(scene.all<Backdrop>(), shaded));
}

FrameRange common_frames(FrameRange a, FrameRange b) {
  return {std::max(a.first, b.first), std::min(a.end, b.end)};
}

std::vector<Pixel> gif_palette(const Lesson& lesson, FrameRange frames, ChapterCursor& cursor,
                               const Context& context) {
  std::vector<std::int64_t> samples;
  for (const std::size_t chapter : lesson.chapters_in(frames)) {
    const FrameRange own = common_frames(lesson.frames_of(chapter), frames);
    const std::int64_t count =
        std::min(own.count(), std::max<std::int64_t>(24 * own.count() / frames.count(), 3));
    for (std::int64_t i = 0; i < count; ++i)
      samples.push_back(own.first + (own.count() * (i + 1) - 1) / count);
  }
  const auto count = static_cast<int>(samples.size());
  const auto picture = [&](int i) -> const Image& {
    context.progress("choosing colours", i, count);
    return cursor.draw(samples[i], context.quiet());
  };
  return choose_palette(count, picture,
                        to_pixel(lesson.chapters[lesson.chapter_at(frames.first)].scene->video.background));
}

void make_part(const Lesson& lesson, Part part, const Fonts& fonts, Encoding& encoding) {
  const FrameRange whole = encoding.frames;
  std::string identity =
      fmt::format("{} {} {}x{} {} {} {} {} {}", PENDULA_VERSION, lesson.fingerprint, encoding.size.width,
                  encoding.size.height, whole.first, whole.end, static_cast<int>(encoding.effort),
                  encoding.alpha, lesson.frames_of(0).first);
  if (!encoding.subtitles.empty()) identity += " with subtitles";
  for (const auto& font : fonts) identity += font.second;
  // Scene files are left out, since the lesson's fingerprint has their values and ignores their layout.
  for (const InputFile& input : lesson.inputs->list()) {
    // A recording that is still to be made is among them, and so is its folder.
    if (input.path() != lesson.file && extension_of(input.path()) != ".toml" &&
        fs::is_regular_file(input.path()))
      identity += input.digest();
  }
  encoding.frames = part.share_of(whole);
  encoding.comment =
      PartLabel{
          part, whole.count(), encoding.rate, digest(identity), "", std::exchange(encoding.chapters, {})}
          .comment();
  // Sound cannot be cut and joined without clicks, so the first part carries all of it.
  if (part.number == 1) return;
  encoding.audio.reset();
  encoding.subtitles.clear();
}

Encoding encoding_for(const Lesson& lesson, const RenderRequest& request, const VideoJob& job,
                      ChapterCursor& cursor, const Context& context) {
  const Video& video = lesson.video();
  const Format format = format_of(job.file);
  const FrameRange frames = job.frames;
  Encoding encoding{format, video.size, video.rate, frames, request.effort, video.quality};
  encoding.is_for_page = job.is_for_page;
  const bool is_heard = !request.part || request.part->number == 1;
  const SoundPlan sound = plan_sound(lesson, format < Format::gif ? frames : FrameRange{}, context,
                                     is_heard ? DraftVoice::speaks : DraftVoice::is_left_out);
  if (format < Format::gif) {
    for (const Diagnostic& warning : sound.warnings) context.report(warning);
    if (const auto drafts = note_of_drafts(lesson, lesson.chapters_in(frames))) context.report(*drafts);
    encoding.audio = sound.audio;
    for (const std::size_t chapter : lesson.chapters_in(frames)) {
      for (const ScriptLine& line : lesson.chapters[chapter].scene->script)
        note_text_of(line, false, context);
    }
  } else if (sound.audio) {
    context.report(note(fmt::format("GIF and PNG have no sound, so '{}' is left out",
                                    lesson.has_script()            ? "say"
                                    : lesson.sounds.empty()        ? "sound"
                                    : lesson.sounds[0].sound.plain ? "video.audio"
                                                                   : "audio")));
  }
  if (const auto warning = level_warning(format, video.size, video.rate, video.size_where))
    context.report(*warning);

  const std::vector<std::size_t> chapters = lesson.chapters_in(frames);
  for (const std::size_t index : chapters) {
    const Chapter& chapter = lesson.chapters[index];
    if (chapter.scene->video.background.alpha < 1 && format != Format::mp4 && format != Format::gif)
      encoding.alpha = true;
    encoding.soft = encoding.soft || has_gradients(*chapter.scene);
    if (lesson.has_chapters() && format < Format::gif)
      encoding.chapters.push_back(
          {std::max(lesson.frames_of(index).first, frames.first) - frames.first, chapter.name});
  }
  if (request.subtitle_track) {
    encoding.subtitles = subtitles_of(lesson, frames);
    encoding.language = lesson.chapters[chapters[0]].scene->language.code;
    if (encoding.subtitles.empty())
      context.report(note("there is no script or caption here, so the video has no subtitle track"));
  }
  encoding.varied = chapters.size() > 1;
  const Fonts fonts = encoding.varied ? try_texts_and_images(lesson, chapters, context)
                                      : cursor.prepare(chapters[0], context).picture.fonts();
  if (!encoding.varied) encoding.content = content_of(cursor.prepare(chapters[0], context));
  if (format == Format::gif) encoding.palette = gif_palette(lesson, frames, cursor, context);
  if (request.part) make_part(lesson, *request.part, fonts, encoding);
  return encoding;
}

}  // namespace

VideoResult write_video(const Lesson& lesson, const RenderRequest& request, const VideoJob& job,
                        const Context& context) {
  const auto started = std::chrono::steady_clock::now();
  const fs::path& file = job.file;
  const FrameRange frames = job.frames;
  std::optional<DiskCache> cache;
  if (request.cached) cache.emplace("segments");
  ChapterCursor cursor(lesson, ChapterCursor::Warnings::left_to_caller,
                       (request.part ? request.part->share_of(frames) : frames).end,
                       {.any_order = context.threads >= 2 * threads_for_a_lane});
  const Encoding encoding = encoding_for(lesson, request, job, cursor, context);
  const std::unique_ptr<Output> output =
      (encoding.format == Format::png ? open_sequence : open_video)(file, encoding);

  VideoResult result{
      .file = file, .size = encoding.size, .rate = encoding.rate, .frames = encoding.frames.count()};
  for (const std::size_t chapter : lesson.chapters_in(encoding.frames)) {
    const FrameRange own = lesson.frames_of(chapter);
    const FrameRange drawn = common_frames(own, encoding.frames);
    const Opening opening = cursor.opening_of(chapter, drawn.first - own.first, context);
    const PreparedScene& prepared = cursor.prepare(chapter, context);
    std::vector<Diagnostic> warnings;
    const Trust trust = assess(prepared, lesson.chapters[chapter].name, warnings, context);
    for (const Diagnostic& warning : warnings) context.report(warning);
    if (prepared.scene.loop) context.report(note(loop_summary(prepared.scene)));
    if (!trust.pendulums.empty()) result.trust.push_back(trust);
    const bool fades_away = drawn.end < encoding.frames.end && lesson.crossfade_of(chapter + 1) > 0;
    auto [last_picture, reused] = run_pipeline({prepared,
                                                {drawn, content_of(prepared), has_gradients(prepared.scene)},
                                                own.first,
                                                opening,
                                                encoding.frames,
                                                fades_away,
                                                cache ? &*cache : nullptr},
                                               *output, context);
    context.check();
    result.reused_frames += reused;
    if (last_picture) cursor.keep_last_picture(chapter, std::move(*last_picture));
  }
  result.bytes = output->commit();
  if (cache) cache->trim();
  if (encoding.format == Format::png)
    record_sequence(*lesson.inputs, file, frames, frames.count() == lesson.frame_count(), context);
  // A part's subtitles are those of the whole.
  if (!request.srt.empty())
    write_file(result.subtitles.emplace_back(request.srt), srt_of(subtitles_of(lesson, frames)));
  if (!request.vtt.empty())
    write_file(result.subtitles.emplace_back(request.vtt), webvtt_of(subtitles_of(lesson, frames)));
  result.seconds_taken = std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
  return result;
}

}  // namespace pendula
