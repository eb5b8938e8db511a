#include "app/page/chapter_study.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "app/check.hpp"
#include "app/page/plot_values.hpp"
#include "app/tables/motion_table.hpp"
#include "base/fingerprint.hpp"
#include "elements/sonification.hpp"

namespace pendula {
namespace {

std::string identify_stretch(const PreparedScene& prepared, FrameRange frames, const Context& context) {
  constexpr std::int64_t length = 120;
  std::vector<std::string> keys((frames.count() + length - 1) / length);
  context.for_each(keys.size(), [&](std::size_t i) {
    const std::int64_t first = frames.first + static_cast<std::int64_t>(i) * length;
    keys[i] =
        identify_frames(prepared, {}, {first, std::min(first + length, frames.end)}, context.quiet()).key;
  });
  const Video& video = prepared.scene.video;
  return fingerprint(keys, video.rate.frames, video.rate.seconds, video.quality);
}

}  // namespace

ChapterStudy study_chapter(const Lesson& lesson, std::size_t chapter, bool has_rivals, ChapterCursor& cursor,
                           const Context& context) {
  const PreparedScene& prepared = cursor.prepare(chapter, context);
  const Scene& scene = prepared.scene;
  const std::int64_t frames = scene.frame_count();
  ChapterStudy study;
  std::vector<Diagnostic> warnings;
  study.trust = assess(prepared, lesson.chapters[chapter].name, warnings, context);
  for (const Diagnostic& warning : warnings) context.report(warning);
  while (study.opening_frames < frames &&
         scene.video.rate.time_of(study.opening_frames) < lesson.crossfade_of(chapter))
    ++study.opening_frames;
  if (has_rivals) {
    study.opening = fingerprint(lesson.crossfade_of(chapter),
                                identify_stretch(prepared, {0, study.opening_frames}, context));
    study.body = identify_stretch(prepared, {study.opening_frames, frames}, context);
    study.last = identify_stretch(prepared, {frames - 1, frames}, context);
  }
  if (!scene.pendulums.empty())
    study.details = nlohmann::json{{"plots", plot_values(prepared, context)},
                                   {"csv", brief_motion_csv(scene, prepared.motion)}}
                        .dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  return study;
}

std::string identify_sound(const Lesson& lesson, FrameRange frames) {
  const FrameRate rate = lesson.video().rate;
  const double start = rate.time_of(frames.first);
  const double stop = rate.time_of(frames.end);
  std::string heard;
  // Where a sound ends matters only once it has started to fade.
  const auto add = [&](double from, double to, double fade, const auto&... what) {
    if (from < stop - 1e-6 && to > start + 1e-6)
      heard += fingerprint(std::llround(1e4 * (from - start)), std::llround(1e4 * std::min(to - stop, fade)),
                           what...);
  };
  for (const auto& [sound, first, end] : lesson.sounds) {
    const SoundCue& cue = sound.cue;
    add(lesson.start_of(first) + cue.at,
        std::min(lesson.start_of(first) + cue.to, rate.time_of(lesson.frames_of(end - 1).end)), cue.fade_out,
        cue.file.string(), cue.trim_start, cue.trim_end, cue.gain_db, cue.fade_in, cue.fade_out, cue.loop,
        cue.duck_db, sound.has_own_ducking);
  }
  for (std::size_t i = 0; i < lesson.chapters.size(); ++i) {
    const Scene& scene = *lesson.chapters[i].scene;
    const double origin = lesson.start_of(i);
    for (const ScriptLine& line : scene.script)
      add(origin + line.start, origin + line.end(), 0, line.spoken, scene.language.voice,
          line.recording ? line.recording->path().string() : "", line.gain_db);
    if (!scene.all<Sonification>().empty())
      add(origin, rate.time_of(lesson.frames_of(i).end), 0, lesson.chapters[i].fingerprint);
  }
  return heard;
}

}  // namespace pendula
