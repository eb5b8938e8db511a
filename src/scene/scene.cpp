#include "scene/scene.hpp"

namespace pendula {

State Ensemble::start_of(int member) const {
  State start = first;
  for (std::size_t i = 0; i < spread.size(); ++i) start.theta[i] += spread[i] * member / (count - 1);
  return start;
}

std::string Scene::name_of(MemberId id) const {
  const Pendulum& pendulum = pendulums[id.pendulum];
  return pendulum.members.size() == 1 ? pendulum.name
                                      : pendulum.name + "." + std::to_string(member(id).number);
}

double last_cut(const Scene& scene, double time) {
  double last = scene.timeline.last_jump(time);
  for (const double cut : scene.cuts) {
    if (cut <= time) last = std::max(last, cut);
  }
  return last;
}

double visible_gap(const Scene& scene, const Pair& pair) {
  return std::max(scene.member(pair.a).chain.reach(), scene.member(pair.b).chain.reach()) / 40;
}

}  // namespace pendula
