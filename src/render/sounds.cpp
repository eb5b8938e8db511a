#include "render/sounds.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/sonify.hpp"
#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "media/output.hpp"
#include "motion/continuations.hpp"
#include "render/recordings.hpp"
#include "resolve/steps.hpp"

namespace pendula {

namespace {

/// A sound that is cut fades for this long, so that it does not click.
constexpr double shortest_fade = 0.002;
/// How far other sounds make way for a script, unless they say.
constexpr double script_ducking_db = 12;

SoundSurvey surveyed(const Sound& sound, double seconds) {
  try {
    return survey_sound(sound.cue.file, seconds);
  } catch (const std::runtime_error& error) {
    throw InputError(sound.file.where(),
                     fmt::format("'{}' must be a sound file such as WAV, MP3, FLAC, Ogg or M4A ({})",
                                 sound.plain ? "video.audio" : "audio.file", error.what()));
  }
}

struct SoundPlanner {
  const Lesson& lesson;
  /// On the whole lesson's clock.
  Audio audio;
  std::vector<Diagnostic> warnings;
  std::shared_ptr<Continuations> continuations;
  std::shared_ptr<const ScratchFolder> scratch;
  double usual_ducking = lesson.has_script() ? script_ducking_db : 0;

  [[nodiscard]] double time_of(std::int64_t frame) const {
    return lesson.video().rate.time_of(frame - lesson.frames_of(0).first);
  }

  void add(const LessonSound& entry, bool as_it_is) {
    const Sound& sound = entry.sound;
    const std::string name = sound.cue.file.filename().string();
    const auto warn = [&](const std::string& message, const std::string& remedy = "") {
      warnings.push_back(warning(sound.file.where(), name + " " + message, remedy));
    };
    const double start = time_of(lesson.frames_of(entry.first_chapter).first);
    const double stop = time_of(lesson.frames_of(entry.end_chapter - 1).end);
    SoundCue cue = sound.cue;
    if (!sound.has_own_ducking) cue.duck_db = usual_ducking;
    cue.at += start;
    cue.to = std::min(cue.to + start, as_it_is ? audio.to : stop);
    // The limiter looks a little ahead.
    const bool reached = cue.at < audio.to + 1;
    // A little more shows whether the end of the chapter cuts it.
    const double needed = std::min(cue.trim_end, cue.trim_start + cue.to - cue.at + (as_it_is ? 0 : 0.1));
    const SoundSurvey survey = surveyed(sound, reached && cue.at < stop ? needed : 0);
    if (cue.at >= stop && !sound.plain)
      return warn(fmt::format("is never heard, since 'at' is not before the end at {:g} s", stop - start));
    if (!reached || cue.at >= cue.to) return;
    for (const std::string& fault : survey.faults) warn(fault);
    if (as_it_is) return audio.cues.push_back(cue);
    if (survey.seconds < cue.trim_start + 0.001)
      throw InputError(sound.file.where(),
                       fmt::format("{} lasts {:.4g} s, so nothing of it is left after 'trim_start'", name,
                                   survey.seconds));
    const bool overruns = sound.cue.end(survey.seconds) + start >= stop + 0.1;
    if (overruns && sound.cue.leads() && cue.fade_out == 0 && std::isinf(sound.cue.to) && !sound.plain)
      warn(fmt::format("is cut off at the end, after {:.4g} s", stop - cue.at),
           lesson.has_script()
               ? "give it a 'fade_out'"
               : "give it a 'fade_out', or lengthen the video, as duration = \"narration\" does");
    cue.trim_end = std::min(needed, survey.seconds);
    cue.to = cue.end(survey.seconds);
    if (cue.trim_start > 0) cue.fade_in = std::max(cue.fade_in, shortest_fade);
    if (cue.loop || cue.trim_start + cue.to - cue.at < survey.seconds - 1e-6)
      cue.fade_out = std::max(cue.fade_out, shortest_fade);
    audio.cues.push_back(cue);
  }

  void add_script(std::size_t chapter, DraftVoice drafts, const Context& context) {
    const Scene& scene = *lesson.chapters[chapter].scene;
    const double start = time_of(lesson.frames_of(chapter).first);
    for (const ScriptLine& line : scene.script) {
      if (start + line.start >= audio.to + 1 || (!line.recording && drafts == DraftVoice::is_left_out))
        continue;
      context.check();
      if (line.recording) review_recording(line, *line.recording);
      const LineSound sound = sound_of(line, scene.language, scratch, context);
      // The soft edges of the first and last word lie just outside the line.
      const auto [lead, seconds] = sound.speech.span;
      const double before = std::min({0.03, lead, start + line.start});
      constexpr double after = 0.06;
      audio.cues.push_back({.file = sound.file,
                            .at = start + line.start - before,
                            .to = start + line.start + seconds + after,
                            .trim_start = lead - before,
                            .trim_end = lead + seconds + after,
                            .gain_db = sound.gain_db,
                            .fade_in = before,
                            .fade_out = after,
                            .scratch = sound.scratch});
    }
  }

  void review_recording(const ScriptLine& line, const InputFile& recording) {
    const std::string name = recording.path().filename().string();
    for (const std::string& fault : survey_sound(recording.path(), limits::line_seconds).faults)
      warnings.push_back(warning(recording.where(), fmt::format("{} {}", name, fault)));
    if (const auto noted = noted_text_of(recording); noted && *noted != wording_of(line))
      warnings.push_back(warning(line.where,
                                 fmt::format("{} was recorded for another text: \"{}\"", name, *noted),
                                 "record it again, or keep it with `pendula script --accept`"));
  }

  void add_scores(std::size_t chapter, const Context& context) {
    const FrameRange frames = lesson.frames_of(chapter);
    if (lesson.chapters[chapter].scene->all<Sonification>().empty() || time_of(frames.first) >= audio.to + 1)
      return;
    const Scene& scene = *lesson.chapters[chapter].scene;
    if (!lesson.chapters[chapter].carries_on || !continuations)
      continuations = std::make_shared<Continuations>();
    const Motion motion(scene, resolve_steps(lesson, chapter, context), context,
                        {.continuations = continuations});
    // Just long enough for a loop that is played once to have no click at either end.
    constexpr double seam_fade = 0.004;
    for (const Instance<Sonification>& sound : scene.all<Sonification>()) {
      audio.cues.push_back(
          {.at = time_of(frames.first),
           .to = time_of(frames.end),
           .gain_db = sound.value.gain_db,
           .fade_in = scene.seamless() ? seam_fade : 0,
           .fade_out = scene.seamless() ? seam_fade : 0.03,
           .duck_db = usual_ducking,
           .score = std::make_shared<const Score>(compose(sound, scene, motion, warnings, context))});
    }
  }
};

}  // namespace

double seconds_of_sound(const Sound& sound) {
  return surveyed(sound, std::min(sound.cue.trim_end, sound.cue.trim_start + limits::seconds + 1)).seconds;
}

SoundPlan plan_sound(const Lesson& lesson, FrameRange frames, const Context& context, DraftVoice drafts) {
  if (!lesson.has_sound()) return {};
  const bool as_it_is =
      !lesson.is_sonified && !lesson.has_script() && lesson.sounds.size() == 1 &&
      lesson.sounds[0].sound.plain &&
      lesson.sounds[0].end_chapter - lesson.sounds[0].first_chapter == lesson.chapters.size();
  SoundPlanner planner{lesson, {.limited = !as_it_is}};
  planner.audio.from = planner.time_of(frames.first);
  planner.audio.to = planner.time_of(frames.end);
  for (const LessonSound& entry : lesson.sounds) planner.add(entry, as_it_is);
  for (std::size_t chapter = 0; frames.count() > 0 && chapter < lesson.chapters.size(); ++chapter) {
    planner.add_script(chapter, drafts, context);
    planner.add_scores(chapter, context);
  }
  const auto ducks = [](const LessonSound& entry) { return entry.sound.cue.duck_db > 0; };
  if (!lesson.is_sonified && !lesson.has_script() && std::ranges::all_of(lesson.sounds, ducks))
    planner.warnings.push_back(
        warning(lesson.sounds[0].sound.file.where(),
                "'audio.duck_db' has no effect, since there is no other sound to make way for"));
  return {planner.audio, planner.warnings};
}

std::optional<Diagnostic> note_of_drafts(const Lesson& lesson, const std::vector<std::size_t>& chapters) {
  long long lines = 0;
  long long drafts = 0;
  for (const std::size_t chapter : chapters) {
    for (const ScriptLine& line : lesson.chapters[chapter].scene->script) {
      ++lines;
      drafts += line.recording ? 0 : 1;
    }
  }
  if (drafts == 0) return std::nullopt;
  return note(fmt::format("{} of {} {}, spoken by eSpeak NG", drafts, counted(lines, "line"),
                          drafts == 1 ? "is a draft" : "are drafts"),
              "`pendula script` lists what there is to record");
}

}  // namespace pendula
