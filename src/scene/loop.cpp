#include "scene/loop.hpp"
#include <algorithm>
#include <cmath>
#include "physics/recurrence.hpp"
#include "scene/elements/panel.hpp"

namespace pendula {

namespace {

/// Simulated seconds past which no period is looked for, since that is done whenever a scene is read.
constexpr double longest_period = 600;

/// The simulated time from the video's start, nearest to `span`, after which all are as they were then.
std::optional<double> period_near(double span, const Scene& scene) {
  std::vector<std::pair<Stepping, State>> motions;
  for (std::size_t p = 0; p < scene.pendulums.size(); ++p) {
    const Pendulum& pendulum = scene.pendulums[p];
    if (pendulum.measured || pendulum.is_crowd() || pendulum.members[0].turn) return std::nullopt;
    const bool exact = pendulum.method == Method::exact;
    const double step = exact ? 0.001 : pendulum.step.value_or(scene.step.value_or(0.001));
    if ((scene.timeline.sim_time(0) + span) / step * static_cast<double>(pendulum.links()) > 1e7)
      return std::nullopt;
    for (std::size_t m = 0; pendulum.visible && m < pendulum.members.size(); ++m) {
      const Member& member = scene.system_of({p, m});
      motions.push_back({{member.chain, step, exact ? Method::rk4 : pendulum.method}, member.start});
    }
  }
  return common_return(motions, scene.timeline.sim_time(0), span);
}

/// What is on screen at only one end of the loop fades at that end.
void meet_ends(Timing& timing, double duration) {
  const bool at_start = timing.from == 0 && timing.enter == Transition::none;
  if (at_start && timing.to < duration) timing.enter = Transition::fade;
  if (!at_start && timing.to >= duration) timing.to = std::nextafter(duration, 0.0);
}

}  // namespace

void open_loop(bool may_retime, Scene& scene) {
  Loop& loop = scene.loop.emplace();
  std::vector<Playback> changes = scene.timeline.changes();
  if (changes.empty()) changes.emplace_back();
  const double span = changes[0].speed * scene.duration;
  const bool steady = changes.size() == 1 && changes[0].at == 0 && changes[0].ease == 0 && scene.hold == 0;
  if (!may_retime || !steady || span <= 0 || span > longest_period) return;
  loop.period = period_near(span, scene);
  if (!loop.period) return;
  // The speed gives way by less than half a frame, so that a whole number of frames is the period.
  const FrameRate rate = scene.video.rate;
  scene.duration =
      rate.time_of(std::max<std::int64_t>(rate.nearest_frame(*loop.period / changes[0].speed), 1));
  changes[0].speed = *loop.period / scene.duration;
  scene.timeline = Timeline(changes, scene.duration, scene.timeline.sim_start());
  scene.looks_ahead = true;
  for (Pendulum& pendulum : scene.pendulums) {
    double& interval = pendulum.style.strobe_interval;
    if (pendulum.style.strobe > 0)
      interval = *loop.period / std::max(std::round(*loop.period / interval), 1.0);
  }
}

void close_loop(double fade, Scene& scene) {
  if (!scene.loop) return;
  std::vector<Timing*> timings;
  for (Pendulum& pendulum : scene.pendulums) timings.push_back(&pendulum.timing);
  for (Element& element : scene.elements) timings.push_back(&element.timing);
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
  for (Timing* timing : timings) meet_ends(*timing, scene.duration);
}

}  // namespace pendula
