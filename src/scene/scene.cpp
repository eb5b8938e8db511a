#include "scene/scene.hpp"

#include <cmath>
#include <numeric>

#include "physics/recorded/recording.hpp"

namespace pendula {

State Ensemble::start_of(int member, const System& system) const {
  State start = first;
  for (std::size_t i = 0; i < spread.size(); ++i) start[i] += spread[i] * member / (count - 1);
  system.complete(start, 0);
  return start;
}

std::string Scene::name_of(MemberId id) const {
  const Pendulum& pendulum = pendulums[id.pendulum];
  return pendulum.members.size() == 1 ? pendulum.name
                                      : pendulum.name + "." + std::to_string(member(id).number);
}

double Scene::known_until(MemberId id) const {
  const Recording* recording = member(id).system->recording();
  return recording != nullptr ? recording->end() : INFINITY;
}

std::vector<MemberId> Scene::traced_members() const {
  std::vector<MemberId> ids;
  for (std::size_t p = 0; p < pendulums.size(); ++p) {
    for (std::size_t m = 0; m < pendulums[p].members.size(); ++m) {
      if (pendulums[p].members[m].traced) ids.push_back({p, m});
    }
  }
  return ids;
}

std::vector<MemberId> Scene::members_for(MemberId id) const {
  std::vector<MemberId> all{id};
  for (std::size_t m = 1; id.member == 0 && member(id).turn && m < pendulums[id.pendulum].members.size(); ++m)
    all.push_back({id.pendulum, m});
  return all;
}

MemberId Scene::shown_member(MemberId id, double time) const {
  for (const MemberId one : members_for(id)) {
    if (const auto& turn = member(one).turn; turn && time >= turn->low && time < turn->high) return one;
  }
  return id;
}

Scene Scene::animated(const std::vector<double>& shares, const Context& context) const {
  Scene scene = restyle(shares, context);
  scene.video = video;
  scene.duration = duration;
  scene.timeline = timeline;
  scene.loop = loop;
  scene.grids = grids;
  scene.looks_ahead = looks_ahead;
  for (std::size_t i = 0; i < elements.size(); ++i) scene.elements[i].timing = elements[i].timing;
  for (std::size_t i = 0; i < pendulums.size(); ++i) {
    Pendulum& own = scene.pendulums[i];
    own.timing = pendulums[i].timing;
    own.method = pendulums[i].method;
    if (own.ensemble) own.ensemble->count = pendulums[i].ensemble.value().count;
    for (std::size_t m = 0; m < own.members.size(); ++m) own.members[m].system = member({i, m}).system;
  }
  return scene;
}

double Scene::glow() const {
  double most = 0;
  for (const Pendulum& pendulum : pendulums) most = std::max(most, pendulum.style.glow);
  return most;
}

double Repetition::folded(double sim_time) const {
  return period ? sim_time + *period * std::max(0.0, std::ceil((start - sim_time) / *period)) : sim_time;
}

double last_cut(const Scene& scene, double time) {
  double last = scene.timeline.last_jump(time);
  for (const double cut : scene.cuts) {
    if (cut <= time) last = std::max(last, cut);
  }
  return last;
}

Range shown_times(const Scene& scene, MemberId id) {
  const Pendulum& pendulum = scene.pendulums[id.pendulum];
  const Timing& timing = pendulum.timing;
  const Range video = scene.member(id).turn.value_or(Range{timing.from, timing.to});
  Range times{INFINITY, -INFINITY};
  for (std::int64_t frame = scene.frame_at(std::clamp(video.low, 0.0, scene.duration));
       frame <= scene.frame_at(std::min(video.high, scene.duration)); ++frame) {
    const double time = scene.timeline.sim_time(scene.time_of(frame));
    times = times.joined({time, time});
  }
  const Style& style = pendulum.style;
  const double past =
      std::max(style.show_trail ? pendulum.trail.fade : 0, style.strobe * style.strobe_interval);
  return {std::max(times.low - past, 0.0), times.high};
}

double simulated_seconds(const Scene& scene) {
  double end = scene.timeline.sim_end();
  for (const Pendulum& pendulum : scene.pendulums) end = std::max(end, pendulum.sim_to);
  return end;
}

double visible_gap(const Scene& scene, const Pair& pair) {
  return std::max(scene.member(pair.a).system->reach(), scene.member(pair.b).system->reach()) / 40;
}

}  // namespace pendula
