#include "scene/loop.hpp"
#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include "physics/recurrence.hpp"
#include "scene/elements/panel.hpp"
#include "scene/elements/readout.hpp"

namespace pendula {

namespace {

/// A period is looked for whenever a scene is read, so only within these simulated seconds, and these steps
/// of all the links together.
constexpr double longest_period = 600;
constexpr double most_period_steps = 2e7;

/// The simulated time from the video's start, nearest to `span`, after which all are as they were then.
std::optional<double> period_near(double span, const Scene& scene) {
  if (std::ranges::none_of(scene.pendulums, &Pendulum::visible)) return std::nullopt;
  const double start = scene.timeline.sim_time(0);
  std::vector<std::pair<Stepping, State>> motions;
  double steps = 0;
  // Those that are not visible can still be read out or heard.
  for (std::size_t p = 0; p < scene.pendulums.size(); ++p) {
    const Pendulum& pendulum = scene.pendulums[p];
    if (pendulum.measured || pendulum.is_crowd()) return std::nullopt;
    const bool exact = pendulum.method == Method::exact;
    const double step = exact ? 0.001 : pendulum.step.value_or(scene.step.value_or(0.001));
    for (std::size_t m = 0; m < pendulum.members.size(); ++m) {
      const Member& member = scene.system_of({p, m});
      steps += (start + span + 1) / step * static_cast<double>(member.chain.links());
      if (steps > most_period_steps) return std::nullopt;
      motions.push_back({{member.chain, step, exact ? Method::rk4 : pendulum.method}, member.start});
    }
  }
  return common_return(motions, start, span);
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
  for (const Pendulum& pendulum : scene.pendulums) {
    if (!pendulum.timing.after_parting) cut_off(pendulum.timing.from, pendulum.where);
  }
  std::erase_if(scene.camera.moves, [&](const Camera::Move& move) { return cut_off(move.at, move.where); });
}

bool shows_clock(const Element& element) {
  const auto* readout = std::any_cast<Readout>(&element.value);
  return readout != nullptr && readout->quantity.needs(QuantityKind::Of::clock);
}

/// What is on screen at only one end of the loop fades at that end.
void meet_ends(Timing& timing, double duration) {
  const bool at_start = timing.from == 0 && timing.enter == Transition::none;
  if (at_start && timing.to < duration) timing.enter = Transition::fade;
  if (timing.to >= duration) timing.to = at_start ? INFINITY : std::nextafter(duration, 0.0);
}

}  // namespace

void open_loop(bool may_retime, Scene& scene, std::vector<Diagnostic>& warnings) {
  Loop& loop = scene.loop.emplace(Loop{.written_duration = scene.duration});
  std::vector<Playback> changes = scene.timeline.changes();
  if (changes.empty()) changes.emplace_back();
  const double span = changes[0].speed * scene.duration;
  const bool steady = changes.size() == 1 && changes[0].at == 0 && changes[0].ease == 0 && scene.hold == 0;
  if (!may_retime || !steady || span <= 0 || span > longest_period) return;
  loop.period = period_near(span, scene);
  if (!loop.period) return;
  scene.timeline = Timeline(changes, scene.duration, scene.timeline.sim_start());
  fit_loop_to_frames(scene);
  review_cut_off(scene, loop.written_duration, warnings);
  scene.looks_ahead = true;
  for (Pendulum& pendulum : scene.pendulums) {
    double& interval = pendulum.style.strobe_interval;
    if (pendulum.style.strobe > 0)
      interval = *loop.period / std::max(std::round(*loop.period / interval), 1.0);
  }
}

void close_loop(double fade, Scene& scene) {
  if (!scene.loop) return;
  const std::vector<Timing*> timings = timings_in(scene);
  // What was written to last to the end still does.
  const double written = scene.loop->written_duration;
  for (Timing* timing : timings) {
    if (scene.loop->period && !timing->after_parting && timing->from < written && timing->to >= written)
      timing->to = INFINITY;
  }
  const auto moves = [&](const Instance<Panel>& panel) { return !panel.value.camera(scene).moves.empty(); };
  const auto builds_up = [](const Element& element) {
    return element.kind == "plot" || element.kind == "map" || element.kind == "bullets";
  };
  if (!scene.loop->period || std::ranges::any_of(scene.all<Panel>(), moves) ||
      std::ranges::any_of(scene.elements, builds_up) ||
      std::ranges::any_of(timings, [](const Timing* timing) { return timing->after_parting.has_value(); })) {
    scene.loop->fade = std::min(fade, (scene.duration + scene.hold) / 2);
    return;
  }
  scene.loop->seamless = true;
  for (Element& element : scene.elements) {
    if (shows_clock(element) && element.timing.from == 0) element.timing.enter = Transition::fade;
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

}  // namespace pendula
