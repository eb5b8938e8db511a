#include "motion/motion.hpp"

#include <numbers>
#include <utility>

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
  std::vector<std::optional<Trajectory>> found(ids.size());
  std::atomic<std::size_t> finished = 0;
  context.for_each(ids.size(), [&](std::size_t i) {
    const Pendulum& pendulum = scene.pendulums[ids[i].pendulum];
    if (pendulum.method == Method::exact) return;
    const Member& member = scene.member(ids[i]);
    const Stepping stepping{member.chain, step_of(pendulum), pendulum.method};
    try {
      found[i].emplace(
          stepping, member.start, end_, std::min(member_bytes, scene_bytes / ids.size()), [&](double done) {
            context.progress("simulating",
                             (static_cast<double>(finished) + done) / static_cast<double>(ids.size()), 1);
          });
    } catch (const Diverged& diverged) {
      throw divergence(stepping, member.start, pendulum.where, diverged.time, context);
    }
    ++finished;
  });
  // The first exact motion speaks for them all.
  auto runs = static_cast<int>(ids.size() - finished);
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const Location& where = scene.pendulums[ids[i].pendulum].where;
    if (!found[i])
      found[i] = exact_trajectory(scene.member(ids[i]), end_, std::exchange(runs, 1), where, context);
    trajectories_[ids[i].pendulum].push_back(std::move(*found[i]));
  }
  for (const Pair& pair : scene.pairs) partings_.push_back(find_parting(pair, context));
}

double Motion::value(const Quantity& quantity, MemberId id, double time) const {
  using Kind = Quantity::Kind;
  const Trajectory& trajectory = (*this)[id];
  const double unit = quantity.degrees ? 180 / std::numbers::pi : 1;
  const Vec2 pivot = scene_.pendulums[id.pendulum].pivot;
  switch (quantity.kind) {
    case Kind::theta: return unit * trajectory.angles_at(time)[quantity.link];
    case Kind::omega: return unit * trajectory.state_at(time).omega[quantity.link];
    case Kind::x: return pivot.x + trajectory.joints_at(time)[quantity.link + 1].x;
    case Kind::y: return pivot.y + trajectory.joints_at(time)[quantity.link + 1].y;
    case Kind::energy: return energy(trajectory.chain(), trajectory.state_at(time)).total();
    case Kind::kinetic: return energy(trajectory.chain(), trajectory.state_at(time)).kinetic;
    case Kind::potential: return energy(trajectory.chain(), trajectory.state_at(time)).potential;
    case Kind::time: return time;
    case Kind::separation: break;
  }
  throw std::logic_error("a separation needs a pair");
}

double Motion::separation(const Pair& pair, double time) const {
  return norm((*this)[pair.a].joints_at(time).back() - (*this)[pair.b].joints_at(time).back());
}

std::optional<double> Motion::find_parting(const Pair& pair, const Context& context) const {
  const double distance = parting_distance(scene_, pair);
  const double interval = 4 * (*this)[pair.a].stepping().step;
  for (std::int64_t look = 0; static_cast<double>(look - 1) * interval < end_; ++look) {
    context.check();
    double late = std::min(static_cast<double>(look) * interval, end_);
    if (separation(pair, late) < distance) continue;
    for (double early = std::max(0.0, late - interval); late - early > 1e-7;) {
      const double middle = (early + late) / 2;
      (separation(pair, middle) < distance ? early : late) = middle;
    }
    return late;
  }
  return std::nullopt;
}

std::optional<double> Motion::parting(const Pair& pair) const {
  const auto known = std::ranges::find_if(scene_.pairs, [&](const Pair& p) {
    return p == pair || p == Pair{pair.b, pair.a};
  });
  return partings_.at(known - scene_.pairs.begin());
}

}  // namespace pendula
