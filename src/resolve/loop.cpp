#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include "base/fingerprint.hpp"
#include "base/text.hpp"
#include "cache/cached_function.hpp"
#include "elements/annotation.hpp"
#include "elements/illustration.hpp"
#include "elements/readout.hpp"
#include "elements/stage/panel.hpp"
#include "elements/stage/scenery.hpp"
#include "motion/step_search.hpp"
#include "physics/measures/recurrence.hpp"
#include "resolve/loop.hpp"

namespace pendula {

namespace {

/// A period is looked for while a scene is opened, so only within these simulated seconds, and these steps
/// of all the coordinates together.
constexpr double longest_period = 600;
constexpr double most_period_steps = 2e7;

Run trial_run(const Scene& scene, MemberId id, double usual_step) {
  Run run = run_of(scene, id, scene.pendulums[id.pendulum].step.value_or(usual_step));
  if (uses_series(run.stepping.method)) run.stepping.method = Method::rk4;
  return run;
}

/// What rules out a search for a period of about `span` simulated seconds, or nothing.
std::string_view obstacle_to_period(const Scene& scene, double span, double step) {
  const std::vector<Playback>& changes = scene.timeline.changes();
  if (scene.hold > 0) return "a 'hold'";
  if (changes.size() > 1 || (!changes.empty() && (changes[0].at > 0 || changes[0].ease > 0)) || span <= 0)
    return "a pause, a rewind or a change of speed";
  if (std::ranges::none_of(scene.pendulums, &Pendulum::visible)) return "no visible pendulum";
  double steps = 0;
  for (std::size_t p = 0; p < scene.pendulums.size(); ++p) {
    const Pendulum& pendulum = scene.pendulums[p];
    if (pendulum.is_measured()) return "measurements";
    if (pendulum.is_crowd()) return "a crowd";
    const Stepping stepping = trial_run(scene, {p}, step).stepping;
    steps += (scene.timeline.sim_time(0) + span + 1) / stepping.step *
             static_cast<double>(pendulum.system().coordinate_count() * pendulum.members.size());
  }
  return span > longest_period || steps > most_period_steps ? "so much motion" : "";
}

std::optional<Return> search_return(const Context& context, const std::vector<Run>& motions, double start,
                                    double span) {
  return common_return(motions, start, span,
                       [&](double done) { context.progress("looking for the period", done, 1); });
}
constexpr CachedFunction cached_return{"period", keep::on_disk_if_slow, search_return};

/// Pendulums that are not visible count too, since they can be read out or heard.
std::optional<Return> return_near(double span, double step, const Scene& scene, const Context& context) {
  const double start = scene.timeline.sim_time(0);
  std::vector<Run> motions;
  for (std::size_t p = 0; p < scene.pendulums.size(); ++p) {
    for (std::size_t m = 0; m < scene.pendulums[p].members.size(); ++m)
      motions.push_back(trial_run(scene, {p, m}, step));
  }
  return *cached_return(context, motions, start, span);
}

std::vector<Timing*> timings_in(Scene& scene) {
  std::vector<Timing*> timings;
  for (Pendulum& pendulum : scene.pendulums) timings.push_back(&pendulum.timing);
  for (Element& element : scene.elements) timings.push_back(&element.timing);
  return timings;
}

/// Pendulums and the camera were read against the duration as it was written.
void review_cut_off(Scene& scene, double written, std::vector<Diagnostic>& warnings) {
  const auto cut_off = [&](double time, const Location& where) {
    if (time < scene.duration || time >= written) return false;
    warnings.push_back(warning(
        where, fmt::format("the loop ends on its period at {:g} s, before this starts", scene.duration)));
    return true;
  };
  for (const Pendulum& pendulum : scene.pendulums) cut_off(pendulum.timing.from, pendulum.where);
  std::erase_if(scene.camera.moves, [&](const Camera::Move& move) { return cut_off(move.at, move.where); });
}

/// Whether it goes by the time, or by all that has happened so far, and so does not come back with the
/// motion.
bool runs_on(const Quantity& quantity) {
  return quantity.needs(Quantity::Of::clock) ||
         std::ranges::any_of(quantity.terms(),
                             [](const Quantity& term) { return term.variable.needs_history; });
}

/// Whether it is a number that is not the same at both ends of the loop.
bool counts_up(const Element& element, const Loop& loop) {
  if (const auto* readout = std::any_cast<Readout>(&element.value))
    return runs_on(readout->quantity) ||
           (loop.whirls && std::ranges::any_of(readout->quantity.terms(), &Quantity::is_angle));
  return element.kind == "stopwatch" || element.kind == "swing_counter" || element.kind == "live_period";
}

/// The same for a part of the picture.
bool builds_up(const Element& element) {
  if (const auto* image = std::any_cast<Illustration>(&element.value))
    return image->playing && image->playing->speed > 0;
  if (const auto* arrow = std::any_cast<Annotation>(&element.value))
    return std::ranges::any_of(arrow->parts, runs_on);
  if (const auto* part = std::any_cast<Scenery>(&element.value))
    return std::ranges::any_of(part->at, runs_on) || std::ranges::any_of(part->end, runs_on) ||
           (part->radius && runs_on(*part->radius)) || (part->angle && runs_on(*part->angle));
  return element.kind == "plot" || element.kind == "map" || element.kind == "bullets" ||
         element.kind == "equation";
}

/// What is on screen at only one end of the loop fades at that end.
void meet_ends(Timing& timing, double duration) {
  const bool at_start = timing.from == 0 && timing.enter == Transition::none;
  if (at_start && timing.to < duration) timing.enter = Transition::fade;
  if (timing.to >= duration) timing.to = at_start ? INFINITY : std::nextafter(duration, 0.0);
}

}  // namespace

void open_loop(bool may_retime, double fade, Scene& scene, std::vector<Diagnostic>& warnings,
               const Context& context) {
  Loop& loop = scene.loop.emplace(Loop{.fade = fade, .written_duration = scene.duration});
  std::vector<Playback> changes = scene.timeline.changes();
  if (changes.empty()) changes.emplace_back();
  const double span = changes[0].speed * scene.duration;
  // The longest step rules some scenes out before the cost of choosing theirs.
  loop.obstacle = may_retime             ? obstacle_to_period(scene, span, scene.step.value_or(longest_step))
                  : scene.script.empty() ? "a duration from the narration"
                                         : "a script";
  if (!loop.obstacle.empty()) return;
  const double step = choose_steps(scene, context).usual;
  loop.obstacle = obstacle_to_period(scene, span, step);
  const auto found = loop.obstacle.empty() ? return_near(span, step, scene, context) : std::nullopt;
  if (!found) return;
  loop.period = found->time;
  loop.whirls = found->whirls;
  scene.timeline = Timeline(changes, scene.duration, scene.timeline.sim_start());
  fit_loop_to_frames(scene);
  review_cut_off(scene, loop.written_duration, warnings);
  scene.looks_ahead = true;
  for (Pendulum& pendulum : scene.pendulums) {
    double& interval = pendulum.style.strobe_interval;
    if (pendulum.style.strobe > 0) interval = found->time / std::max(std::round(found->time / interval), 1.0);
  }
}

void close_loop(Scene& scene) {
  if (!scene.loop) return;
  const std::vector<Timing*> timings = timings_in(scene);
  // What was written to last to the end still does.
  const double written = scene.loop->written_duration;
  for (Timing* timing : timings) {
    if (scene.loop->period && timing->from < written && timing->to >= written) timing->to = INFINITY;
  }
  const auto moves = [&](const Instance<Panel>& panel) {
    return panel.value.camera(scene).moves_by_itself();
  };
  if (!scene.loop->period || std::ranges::any_of(scene.all<Panel>(), moves) ||
      std::ranges::any_of(scene.elements, builds_up) || scene.named_times.follow_motion ||
      scene.is_animated()) {
    scene.loop->fade = std::min(scene.loop->fade, (scene.duration + scene.hold) / 2);
    return;
  }
  scene.loop->fade = 0;
  for (Element& element : scene.elements) {
    if (counts_up(element, *scene.loop) && element.timing.from == 0) element.timing.enter = Transition::fade;
  }
  for (Timing* timing : timings) meet_ends(*timing, scene.duration);
}

void fit_loop_to_frames(Scene& scene) {
  if (!scene.loop || !scene.loop->period) return;
  const double period = *scene.loop->period;
  std::vector<Playback> changes = scene.timeline.changes();
  const FrameRate rate = scene.video.rate;
  scene.duration = rate.time_of(std::max<std::int64_t>(rate.nearest_frame(period / changes[0].speed), 1));
  changes[0].speed = period / scene.duration;
  scene.timeline = Timeline(changes, scene.duration, scene.timeline.sim_start());
  if (!scene.seamless()) return;
  for (Timing* timing : timings_in(scene)) meet_ends(*timing, scene.duration);
}

std::string loop_summary(const Scene& scene) {
  const Loop& loop = scene.loop.value();
  const std::string fading = fmt::format("its last {:g} s fade into its first frame", loop.fade);
  if (!loop.obstacle.empty())
    return fmt::format("a loop with {} is not fitted to a period, so {}", loop.obstacle, fading);
  if (!loop.period) return "no period was found for the loop, so " + fading;
  std::string text = fmt::format("the motion repeats after {:.6g} s, so the loop has {}", *loop.period,
                                 counted(scene.frame_count(), "frame"));
  std::vector<std::string> intervals;
  for (const Pendulum& pendulum : scene.pendulums) {
    const std::string interval = fmt::format("{:.4g} s", pendulum.style.strobe_interval);
    if (pendulum.style.strobe > 0 && std::ranges::count(intervals, interval) == 0)
      intervals.push_back(interval);
  }
  if (!intervals.empty()) text += " and a strobe every " + listed(intervals, "or");
  return loop.fade > 0 ? text + ", and " + fading : text;
}

}  // namespace pendula
