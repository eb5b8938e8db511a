#include "resolve/times/motion_moments.hpp"

#include <algorithm>
#include <cmath>

#include "base/fingerprint.hpp"
#include "base/limits.hpp"
#include "cache/cached_function.hpp"
#include "motion/motion.hpp"
#include "physics/measures/history.hpp"

namespace pendula {
namespace {

/// Those of a pendulum's own system, or of the whole that it is a part of.
std::vector<FiringSource> firing_sources_of(const Pendulum& pendulum) {
  const System& own = pendulum.system();
  const Events* events = (own.whole() != nullptr ? *own.whole()->whole_system() : own).events();
  return events != nullptr && !pendulum.is_measured() ? events->sources() : std::vector<FiringSource>();
}

/// With an empty name, of every event.
std::vector<double> find_firing_times(const Context& context, const Run& run, double end,
                                      const std::string& name) {
  std::vector<double> times;
  for (const Firing& firing : firings_in(run, end, [&](double) { context.check(); })) {
    if (name.empty() || firing.name == name) times.push_back(firing.time);
  }
  return times;
}
constexpr CachedFunction firing_times{"firing times", keep::on_disk_if_slow, find_firing_times};

}  // namespace

Scene MotionMoments::scene_for(const std::function<bool(MemberId)>& is_traced, double end) const {
  Scene scene = scene_;
  scene.duration = end;
  scene.timeline = Timeline({}, end);
  scene.pairs.clear();
  for (std::size_t p = 0; p < scene.pendulums.size(); ++p) {
    for (std::size_t m = 0; m < scene.pendulums[p].members.size(); ++m)
      scene.pendulums[p].members[m].traced = is_traced({p, m});
  }
  return scene;
}

const Steps& MotionMoments::steps() {
  // A sweep that is not drawn may have thousands of members, of which the scene will trace only a few.
  const auto stands_for_others = [&](MemberId id) {
    const Pendulum& pendulum = scene_.pendulums[id.pendulum];
    return pendulum.visible || id.member == 0 || id.member + 1 == pendulum.members.size();
  };
  return steps_ ? *steps_ : steps_.emplace(choose_steps_(scene_for(stands_for_others, 1)));
}

double MotionMoments::search(const std::string& what,
                             const std::function<std::optional<double>(double)>& find) {
  if (found_.contains(what)) return found_.at(what);
  const double last = sim_end.value_or(sim_start_ + limits::sim_searched);
  for (double end = sim_end.value_or(sim_start_ + 16);; end = std::min(2 * end - sim_start_, last)) {
    if (const auto time = find(end); time || end >= last) return found_[what] = time.value_or(INFINITY);
  }
}

double MotionMoments::parting(const Pair& pair) {
  if (std::ranges::count(pairs_, pair) == 0) pairs_.push_back(pair);
  return search("parting" + fingerprint(pair), [&](double end) {
    Scene scene = scene_for([&](MemberId id) { return id == pair.a || id == pair.b; }, end);
    scene.pairs = {pair};
    return Motion(scene, steps(), context_).parting(pair);
  });
}

double MotionMoments::spreading(std::size_t pendulum) {
  return search("spreading" + fingerprint(pendulum), [&](double end) {
    const Scene scene = scene_for([&](MemberId id) { return id.pendulum == pendulum; }, end);
    return Motion(scene, steps(), context_).spreading(pendulum, context_);
  });
}

std::vector<std::string> MotionMoments::firing_names() const {
  std::vector<std::string> names;
  for (const Pendulum& pendulum : scene_.pendulums) {
    for (const FiringSource& source : firing_sources_of(pendulum)) {
      if (source.name) names.insert(names.end(), {*source.name, pendulum.name});
    }
  }
  std::erase(names, "");
  return names;
}

double MotionMoments::firing(const std::string& name, int number) {
  const auto has_event = [&](const Pendulum& pendulum) {
    return std::ranges::count(firing_sources_of(pendulum), name, &FiringSource::name) > 0;
  };
  auto owner = std::ranges::find_if(scene_.pendulums, has_event);
  const bool is_event = owner != scene_.pendulums.end();
  if (!is_event) owner = std::ranges::find(scene_.pendulums, name, &Pendulum::name);
  const std::size_t index = owner - scene_.pendulums.begin();
  return search("firing" + fingerprint(name, number), [&](double end) {
    const auto times =
        firing_times(context_, run_of(scene_, {index}, steps().of(index)), end, is_event ? name : "");
    const auto first = std::ranges::lower_bound(*times, sim_start_);
    return times->end() - first >= number ? std::optional(first[number - 1]) : std::nullopt;
  });
}

}  // namespace pendula
