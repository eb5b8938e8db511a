#include "motion/motion.hpp"

#include <numbers>
#include <utility>

#include "base/fingerprint.hpp"
#include "base/lasting.hpp"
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
      needed_until_(scene.sim_needed()),
      trajectories_(scene.pendulums.size()) {
  const std::vector<MemberId> ids = scene.traced_members();
  for (std::size_t p = 0; p < scene.pendulums.size(); ++p)
    trajectories_[p].resize(scene.pendulums[p].members.size());
  std::vector<std::shared_ptr<const Trajectory>> found(ids.size());
  std::atomic<std::size_t> finished = 0;
  const Monitor monitor = [&](double done) {
    context.progress("simulating", (static_cast<double>(finished) + done) / static_cast<double>(ids.size()),
                     1);
  };
  context.for_each(ids.size(), [&](std::size_t i) {
    const Pendulum& pendulum = scene.pendulums[ids[i].pendulum];
    if (pendulum.method == Method::exact) return;
    const Member& member = scene.system_of(ids[i]);
    if (pendulum.measured) {
      found[i] =
          std::make_shared<const Trajectory>(recorded_trajectory(member.chain, pendulum.measured->recording));
      ++finished;
      return;
    }
    const Stepping stepping = stepping_of(pendulum, member, step_);
    try {
      found[i] = memoised(context, "motion", system_key(ids[i]), [&] {
        auto kept = lasting("motion", system_key(ids[i]), [&] {
          auto [summary, states] = Trajectory(stepping, member.start, end_of(ids[i]),
                                              std::min(member_bytes, scene_bytes / ids.size()), monitor)
                                       .take_apart();
          return Plain<Trajectory::Summary, double>{summary, std::move(states)};
        });
        return Trajectory(stepping, kept.head, std::move(kept.items));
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
      return exact_trajectory(scene.system_of(ids[i]), end_of(ids[i]), std::exchange(runs, 1),
                              scene.pendulums[ids[i].pendulum].where, context);
    };
    const Pendulum& pendulum = scene.pendulums[ids[i].pendulum];
    const auto whole = found[i] ? found[i] : memoised(context, "motion", system_key(ids[i]), solve);
    trajectories_[ids[i].pendulum][ids[i].member] =
        pendulum.system ? std::make_shared<const Trajectory>(part_of(whole, pendulum.part)) : whole;
  }
  for (const Pair& pair : scene.pairs) {
    const auto find = [&](double distance, double sim_duration) {
      return remembered(context, "parting",
                        fingerprint(key(pair.a), key(pair.b), distance, sim_duration, computed_until()),
                        [&] { return find_parting(pair, distance, sim_duration, context); });
    };
    partings_.push_back(
        {find(parting_distance(scene, pair), scene.parting.sim_duration), find(visible_gap(scene, pair), 0)});
  }
}

std::string Motion::system_key(MemberId id) const {
  const Pendulum& pendulum = scene_.pendulums[id.pendulum];
  Stepping stepping = stepping_of(pendulum, scene_.system_of(id), step_);
  if (stepping.method == Method::exact) stepping.step = 0;
  return fingerprint(stepping.parameters(), packed(scene_.system_of(id).start), end_of(id),
                     pendulum.measured ? pendulum.measured->key : "");
}

std::string Motion::key(MemberId id) const {
  return system_key(id) + std::to_string(scene_.pendulums[id.pendulum].part);
}

double Motion::known_until(const Quantity& quantity, const Pair& pair) const {
  double until = INFINITY;
  for (const Quantity& term : quantity.terms()) {
    if (term.kind->of != QuantityKind::Of::clock)
      until = std::min(until, scene_.known_until(term.owner.value_or(pair.a)));
    if (term.kind->of == QuantityKind::Of::pair) until = std::min(until, scene_.known_until(pair.b));
  }
  return until;
}

std::string Motion::key(const Quantity& quantity, const Pair& pair) const {
  std::string all = quantity.name();
  for (const Quantity& term : quantity.terms()) {
    for (const MemberId id : {term.owner.value_or(pair.a), pair.b}) {
      const Vec2 pivot = scene_.pendulums[id.pendulum].pivot;
      all += fingerprint(key(id), pivot.x, pivot.y, scene_.energy_zero);
    }
  }
  return all;
}

double Motion::value(const Quantity& quantity, MemberId id, double time) const {
  return value(quantity, Pair{id, id}, time);
}

double Motion::value(const Quantity& quantity, const Pair& pair, double time) const {
  // A card has a clock, but no pendulum.
  if (!quantity.needs_pendulum())
    return quantity.value([&](const Quantity& term) {
      return term.owner ? value_of_term(term, *term.owner, {(*this)[*term.owner], time}) : time;
    });
  return value(quantity, pair.a, {(*this)[pair.a], time}, pair.b);
}

double Motion::value(const Quantity& quantity, MemberId id, const Instant& now,
                     std::optional<MemberId> other) const {
  return quantity.value([&](const Quantity& term) {
    return term.owner ? value_of_term(term, *term.owner, {(*this)[*term.owner], now.time})
                      : value_of_term(term, id, now, other);
  });
}

double Motion::value_of_term(const Quantity& term, MemberId id, const Instant& now,
                             std::optional<MemberId> other) const {
  const Pendulum& pendulum = scene_.pendulums[id.pendulum];
  const double offset =
      term.kind->of == QuantityKind::Of::pendulum ? energy_offset(scene_, pendulum, now.chain) : 0;
  if (term.kind->of != QuantityKind::Of::pair)
    return term.kind->value({now, now, pendulum.pivot, term.link, offset});
  return term.kind->value({now, {(*this)[other.value()], now.time}, pendulum.pivot, term.link});
}

double Motion::separation(const Pair& pair, double time) const {
  static const Quantity separation{find_quantity("separation")};
  return value(separation, pair, time);
}

std::optional<double> Motion::find_parting(const Pair& pair, double distance, double sim_duration,
                                           const Context& context) const {
  const double interval = 4 * (*this)[pair.a].stepping().step;
  const double end = std::min({computed_until(), scene_.known_until(pair.a), scene_.known_until(pair.b)});
  std::optional<double> since;
  for (std::int64_t look = 0; static_cast<double>(look - 1) * interval < end; ++look) {
    context.check();
    const double now = std::min(static_cast<double>(look) * interval, end);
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

Snapshot snapshot_of(const Scene& scene, const Pendulum& pendulum, const Chain& chain, const State& state,
                     double time) {
  Snapshot snapshot{joints(chain, state.theta, time), energy(chain, state).total()};
  snapshot.ends.erase(snapshot.ends.begin());
  if (scene.energy_zero) snapshot.energy += energy_offset(scene, pendulum, chain);
  for (Vec2& end : snapshot.ends) end = pendulum.pivot + end;
  return snapshot;
}

}  // namespace pendula
