#include "motion/motion.hpp"

#include <numbers>
#include <utility>

#include "base/fingerprint.hpp"
#include "base/memo.hpp"
#include "motion/exact_motion.hpp"
#include "motion/step.hpp"
#include "physics/energy.hpp"

namespace pendula {
namespace {

/// Memory for the kept states of all the trajectories of a scene, and of any one.
constexpr std::size_t scene_bytes = 128 << 20;
constexpr std::size_t member_bytes = 16 << 20;

}  // namespace

Motion::Motion(const Scene& scene, const Context& context)
    : scene_(scene),
      step_(scene_step(scene, context)),
      end_(scene.timeline.sim_end()),
      trajectories_(scene.pendulums.size()) {
  std::vector<MemberId> ids;
  for (std::size_t p = 0; p < scene.pendulums.size(); ++p) {
    for (std::size_t m = 0; m < scene.pendulums[p].members.size(); ++m) ids.push_back({p, m});
  }
  std::vector<std::shared_ptr<const Trajectory>> found(ids.size());
  std::atomic<std::size_t> finished = 0;
  const Monitor monitor = [&](double done) {
    context.progress("simulating", (static_cast<double>(finished) + done) / static_cast<double>(ids.size()),
                     1);
  };
  context.for_each(ids.size(), [&](std::size_t i) {
    const Pendulum& pendulum = scene.pendulums[ids[i].pendulum];
    if (pendulum.method == Method::exact) return;
    const Member& member = scene.member(ids[i]);
    const Stepping stepping = stepping_of(pendulum, member, step_);
    try {
      found[i] = memoised(context, "motion", key(ids[i]), [&] {
        return Trajectory(stepping, member.start, end_, std::min(member_bytes, scene_bytes / ids.size()),
                          monitor);
      });
    } catch (const Diverged& diverged) {
      throw divergence(stepping, member.start, pendulum.where, diverged.time, context);
    }
    ++finished;
  });
  // The first exact motion speaks for them all.
  auto runs = static_cast<int>(ids.size() - finished);
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const auto solve = [&] {
      return exact_trajectory(scene.member(ids[i]), end_, std::exchange(runs, 1),
                              scene.pendulums[ids[i].pendulum].where, context);
    };
    trajectories_[ids[i].pendulum].push_back(found[i] ? found[i]
                                                      : memoised(context, "motion", key(ids[i]), solve));
  }
  for (const Pair& pair : scene.pairs) {
    const auto find = [&](double distance, double sim_duration) {
      return *memoised(context, "parting", fingerprint(key(pair.a), key(pair.b), distance, sim_duration),
                       [&] { return find_parting(pair, distance, sim_duration, context); });
    };
    partings_.push_back(
        {find(parting_distance(scene, pair), scene.parting.sim_duration), find(visible_gap(scene, pair), 0)});
  }
}

std::string Motion::key(MemberId id) const {
  Stepping stepping = stepping_of(scene_.pendulums[id.pendulum], scene_.member(id), step_);
  if (stepping.method == Method::exact) stepping.step = 0;
  return fingerprint(stepping.parameters(), packed(scene_.member(id).start), end_);
}

double Motion::value(const Quantity& quantity, MemberId id, double time) const {
  return value(quantity, Pair{id, id}, time);
}

double Motion::value(const Quantity& quantity, const Pair& pair, double time) const {
  return (quantity.degrees ? 180 / std::numbers::pi : 1) *
         quantity.kind->value({(*this)[pair.a], (*this)[pair.b], scene_.pendulums[pair.a.pendulum].pivot,
                               quantity.link, time});
}

double Motion::separation(const Pair& pair, double time) const {
  static const Quantity separation{find_quantity("separation")};
  return value(separation, pair, time);
}

std::optional<double> Motion::find_parting(const Pair& pair, double distance, double sim_duration,
                                           const Context& context) const {
  const double interval = 4 * (*this)[pair.a].stepping().step;
  std::optional<double> since;
  for (std::int64_t look = 0; static_cast<double>(look - 1) * interval < end_; ++look) {
    context.check();
    const double now = std::min(static_cast<double>(look) * interval, end_);
    if (separation(pair, now) < distance) {
      since.reset();
      continue;
    }
    if (!since) {
      double late = now;
      for (double early = std::max(0.0, late - interval); late - early > 1e-7;) {
        const double middle = (early + late) / 2;
        (separation(pair, middle) < distance ? early : late) = middle;
      }
      since = late;
    }
    if (now - *since >= sim_duration) return since;
  }
  return std::nullopt;
}

const Motion::Partings& Motion::partings_of(const Pair& pair) const {
  const auto known = std::ranges::find_if(scene_.pairs, [&](const Pair& p) {
    return p == pair || p == Pair{pair.b, pair.a};
  });
  return partings_.at(known - scene_.pairs.begin());
}

Snapshot snapshot_of(const Pendulum& pendulum, const Chain& chain, const State& state, double time) {
  Snapshot snapshot{joints(chain, state.theta, time), energy(chain, state).total()};
  snapshot.ends.erase(snapshot.ends.begin());
  for (Vec2& end : snapshot.ends) end = pendulum.pivot + end;
  return snapshot;
}

}  // namespace pendula
