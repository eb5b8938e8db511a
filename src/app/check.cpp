#include "app/check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "app/commands.hpp"
#include "app/page/versions.hpp"
#include "media/output.hpp"
#include "render/chapter_cursor.hpp"
#include "render/open_lesson.hpp"
#include "render/prepared_scene.hpp"
#include "render/sounds.hpp"
#include "resolve/loop.hpp"

namespace pendula {

Trust assess(const PreparedScene& prepared, const std::string& chapter, std::vector<Diagnostic>& warnings,
             const Context& context) {
  const Scene& scene = prepared.scene;
  const Motion& motion = prepared.motion;
  const Diagnosis diagnosis =
      diagnose(scene, motion, prepared.picture.pixel_sizes(prepared.with_cache(context)),
               prepared.with_cache(context));
  std::ranges::copy(prepared.warnings(diagnosis.warnings), std::back_inserter(warnings));
  const bool partial = motion.needed_until() < motion.end();
  const double length = partial ? motion.options().drawn_until : scene.duration + scene.hold;
  const auto verdict_of = [&](const std::string& name, const Diagnosis::Verdict& found,
                              std::size_t pendulum) {
    const double time = found.true_until < motion.needed_until()
                            ? scene.timeline.first_showing(found.true_until).value_or(length)
                            : length;
    return Trust::Verdict{name, found.energy_error, found.true_until, time, motion.steps().of(pendulum)};
  };
  Trust trust{.end = motion.end(),
              .chapter = chapter,
              .checked_until = motion.needed_until(),
              .size = scene.video.size};
  for (std::size_t i = 0; i < scene.pendulums.size(); ++i)
    trust.pendulums.push_back(verdict_of(scene.pendulums[i].name, diagnosis.pendulums[i], i));
  for (std::size_t i = 0; i < scene.pendulums.size(); ++i) {
    if (scene.pendulums[i].is_measured()) trust.pendulums[i].measured_until = scene.known_until({i});
  }
  for (std::size_t i = 0; i < scene.grids.size(); ++i)
    trust.maps.push_back(verdict_of(std::to_string(i + 1), diagnosis.maps[i], scene.grids[i].of.pendulum));
  return trust;
}

CheckResult check(const Lesson& lesson, bool with_lyapunov, const Context& context) {
  static_cast<void>(LessonVersions(lesson, context));
  const std::vector<Diagnostic> sound_warnings =
      plan_sound(lesson, {0, lesson.frame_count()}, context).warnings;
  if (const auto drafts = note_of_drafts(lesson, lesson.shown_chapters())) context.report(*drafts);
  if (lesson.has_chapters()) try_texts_and_images(lesson, lesson.shown_chapters(), context);
  const Video& video = lesson.video();
  CheckResult result{lesson.file, video.size, video.rate, lesson.frame_count()};
  std::vector<Diagnostic> late_warnings;
  ChapterCursor cursor(lesson, ChapterCursor::Warnings::left_to_caller);
  for (const std::size_t index : lesson.shown_chapters()) {
    const PreparedScene& prepared = cursor.prepare(index, context);
    const Scene& scene = prepared.scene;
    if (scene.loop) context.report(note(loop_summary(scene)));
    CheckResult::Chapter chapter{lesson.frames_of(index), prepared.motion.steps().usual,
                                 assess(prepared, lesson.chapters[index].name, result.warnings, context)};
    for (std::size_t i = 0; with_lyapunov && i < scene.pendulums.size(); ++i) {
      if (!scene.pendulums[i].is_measured())
        chapter.trust.pendulums[i].lyapunov =
            lyapunov_of(scene, i, late_warnings, prepared.with_cache(context));
    }
    for (std::size_t i = 0; i < scene.pendulums.size(); ++i) {
      const System& system = scene.pendulums[i].system();
      Trust::Verdict& verdict = chapter.trust.pendulums[i];
      for (const NormalMode& mode : system.normal_modes())
        verdict.modes_hz.push_back(mode.frequency / (2 * std::numbers::pi));
      verdict.controller = system.controller();
      if (const Roughness* roughness = roughness_in(system)) verdict.rough_term = roughness->path;
    }
    for (const Pair& pair : scene.pairs) {
      const auto sim_time = prepared.motion.parting(pair);
      chapter.partings.push_back(
          {scene.name_of(pair.a), scene.name_of(pair.b), parting_distance(scene, pair), sim_time,
           sim_time ? scene.timeline.time_of_moment(*sim_time) : std::nullopt, scene.parting.sim_duration});
    }
    for (std::size_t i = 0; i < scene.pendulums.size(); ++i) {
      if (!scene.pendulums[i].ensemble || scene.pendulums[i].members.size() < 2) continue;
      const auto sim_time = prepared.motion.spreading(i, prepared.with_cache(context));
      chapter.spreadings.push_back({scene.pendulums[i].name, visible_gap(scene, {{i}, {i}}), sim_time,
                                    sim_time ? scene.timeline.time_of_moment(*sim_time) : std::nullopt});
    }
    result.chapters.push_back(std::move(chapter));
  }
  for (const auto& found :
       {odd_size_warning(video), level_warning(Format::mp4, video.size, video.rate, video.size_where)}) {
    if (found) result.warnings.push_back(*found);
  }
  std::ranges::copy(sound_warnings, std::back_inserter(result.warnings));
  std::ranges::copy(late_warnings, std::back_inserter(result.warnings));
  return result;
}

}  // namespace pendula
