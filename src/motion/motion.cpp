#include "motion/motion.hpp"

#include <utility>

#include "motion/continuations.hpp"
#include "motion/exact_motion.hpp"
#include "motion/step_search.hpp"
#include "physics/recorded/recorded_system.hpp"

namespace pendula {
namespace {

/// Memory for the kept states of all the trajectories of a scene, and of any one.
constexpr std::size_t scene_bytes = 128 << 20;
constexpr std::size_t member_bytes = 16 << 20;

/// How an integration is made, which changes no bit of a sample.
struct IntegrationMeans {
  std::size_t most_bytes;
  Continuations* continuations;
};

Integration integrate_member(const Context& context, const Stepping& stepping, const State& start, double end,
                             const Location& where, Unkeyed<IntegrationMeans> means) {
  const auto advance = [&](Integrator& integrator) {
    try {
      integrator.advance_to(end, means.value.most_bytes,
                            [&](double done) { context.progress("simulating", done, 1); });
    } catch (const Diverged& diverged) {
      throw divergence(stepping, start, where, diverged.time, context);
    }
  };
  if (means.value.continuations != nullptr)
    return means.value.continuations->motions.with(stepping, start, end, [&](Integrator& going) {
      advance(going);
      return going.result();
    });
  Integrator integrator(stepping, start);
  advance(integrator);
  return std::move(integrator).result();
}
constexpr CachedFunction cached_integration{"motion", keep::on_disk_if_slow, integrate_member};

Trajectory play_back(const Context& /*context*/, const SystemPtr& system) {
  return recorded_trajectory(system);
}
constexpr CachedFunction measured_trajectory{"measured", keep::nowhere, play_back};

Trajectory take_part(const Context& /*context*/, const Cached<Trajectory>& whole, const SystemPtr& part) {
  return part_of(whole.value, part);
}
constexpr CachedFunction part_of_system{"part", keep::nowhere, take_part};

/// The first time up to `end` from which the separation stays at `distance` or more for `sim_duration`.
std::optional<double> find_parting(const Context& context, const Signal& separation, double end,
                                   double distance, double sim_duration) {
  const double interval = 4 * separation.subject->trajectory->stepping().step;
  std::optional<double> since;
  for (std::int64_t look = 0; static_cast<double>(look - 1) * interval < end; ++look) {
    context.check();
    const double now = std::min(static_cast<double>(look) * interval, end);
    if (separation(now) < distance) {
      since.reset();
      continue;
    }
    if (!since) {
      double late = now;
      for (double early = std::max(0.0, late - interval); late - early > 1e-7;) {
        const double middle = (early + late) / 2;
        (separation(middle) < distance ? early : late) = middle;
      }
      since = late;
    }
    if (now - *since >= sim_duration) return since;
  }
  return std::nullopt;
}
constexpr CachedFunction parting_time{"parting", keep::on_disk_if_slow, find_parting};

std::vector<MemberId> all_members_of(const Scene& scene) {
  std::vector<MemberId> ids;
  for (std::size_t p = 0; p < scene.pendulums.size(); ++p) {
    for (std::size_t m = 0; m < scene.pendulums[p].members.size(); ++m) ids.push_back({p, m});
  }
  return ids;
}

}  // namespace

Motion::Motion(const Scene& scene, const Context& context)
    : Motion(scene, choose_steps(scene, context), context) {}

Motion::Motion(const Scene& scene, Steps steps, const Context& context, RenderOptions options)
    : scene_(scene),
      steps_(std::move(steps)),
      options_(std::move(options)),
      traced_(options_.every_member ? all_members_of(scene) : scene.traced_members()),
      end_(scene.timeline.sim_end()),
      needed_until_(scene.sim_needed(options_.drawn_until)),
      members_(scene.pendulums.size()) {
  const std::optional<double> energy_zero =
      options_.drawn && scene.has_energy_bars ? zero_of_bars(scene) : scene.energy_zero;
  const std::vector<Cached<Trajectory>> trajectories = trace_members(context);
  for (std::size_t next = 0; const MemberId id : all_members_of(scene)) {
    PlacedMotion placed{{}, scene.pendulums[id.pendulum].pivot, energy_zero, scene.known_until(id)};
    if (next < traced_.size() && traced_[next] == id) placed.trajectory = trajectories[next++];
    members_[id.pendulum].push_back(std::make_shared<const PlacedMotion>(std::move(placed)));
  }
  for (const Pair& pair : scene.pairs) {
    const Signal apart = separation(pair);
    const double end = std::min(computed_until(), apart.known_until());
    partings_.push_back(
        {*parting_time(context, apart, end, parting_distance(scene, pair), scene.parting.sim_duration),
         *parting_time(context, apart, end, visible_gap(scene, pair), 0)});
  }
}

std::vector<Cached<Trajectory>> Motion::trace_members(const Context& context) const {
  std::vector<decltype(cached_integration)::Call> calls;
  int exact_runs = 0;
  for (const MemberId id : traced_) {
    const Pendulum& pendulum = scene_.pendulums[id.pendulum];
    const auto [stepping, start] = run(id);
    const IntegrationMeans means{std::min(member_bytes, scene_bytes / traced_.size()),
                                 options_.continuations.get()};
    if (pendulum.is_stepped()) calls.push_back({stepping, start, end_of(id), pendulum.where, {means}});
    exact_runs += pendulum.method == Method::exact ? 1 : 0;
  }
  const std::vector<Cached<Integration>> integrations = cached_integration.each(context, "simulating", calls);

  std::vector<Cached<Trajectory>> all;
  for (std::size_t stepped = 0; const MemberId id : traced_) {
    const Pendulum& pendulum = scene_.pendulums[id.pendulum];
    const SystemPtr& system = scene_.member(id).system;
    if (pendulum.method == Method::exact) {
      // Only the first is told how many there are, so that one note gives the wait for them all.
      all.push_back(
          exact_trajectory(run(id), end_of(id), std::exchange(exact_runs, 1), pendulum.where, context));
    } else if (pendulum.is_measured()) {
      all.push_back(measured_trajectory(context, system));
    } else {
      all.push_back(trajectory_of(std::get<Stepping>(calls[stepped]), integrations[stepped]));
      ++stepped;
    }
    if (pendulum.is_joined()) all.back() = part_of_system(context, all.back(), system);
  }
  return all;
}

Signal Motion::signal(const Quantity& quantity, const Pair& pair) const {
  const auto placed = [&](MemberId id) { return members_[id.pendulum][id.member]; };
  Signal made{quantity};
  if (quantity.needs_pendulum()) made.subject = placed(pair.a);
  if (quantity.needs(Quantity::Of::pair)) made.other = placed(pair.b);
  for (const Quantity& term : quantity.terms()) {
    Signal::Term& own = made.terms.emplace_back(Signal::Term{term.owner ? placed(*term.owner) : nullptr});
    if (term.of != Quantity::Of::pendulum) continue;
    const Structure& structure = scene_.member(term.owner.value_or(pair.a)).system->structure();
    own.observable = structure.find_observable(term.variable.name()).value();
  }
  return made;
}

std::optional<double> Motion::spreading(std::size_t pendulum, const Context& context) const {
  std::optional<double> first;
  for (const MemberId id : traced_) {
    if (id.pendulum != pendulum || id.member == 0) continue;
    const Pair pair{{pendulum}, id};
    if (const auto own = *parting_time(context, separation(pair), first.value_or(computed_until()),
                                       visible_gap(scene_, pair), 0))
      first = own;
  }
  return first;
}

const Motion::Partings& Motion::partings_of(const Pair& pair) const {
  const auto known = std::ranges::find_if(scene_.pairs, [&](const Pair& p) {
    return p == pair || p == Pair{pair.b, pair.a};
  });
  return partings_.at(known - scene_.pairs.begin());
}

Snapshot snapshot_of(const Scene& scene, const Pendulum& pendulum, const Instant& now) {
  Snapshot snapshot{now.system.points(now.state(), now.time)};
  snapshot.bobs.erase(snapshot.bobs.begin());
  for (Vec3& bob : snapshot.bobs) bob = pendulum.pivot + bob;
  if (const Energetics* energetics = now.system.energetics()) {
    snapshot.energy = energetics->energy(now.state(), now.time).total();
    if (scene.energy_zero) *snapshot.energy += energy_offset(scene.energy_zero, pendulum.pivot, *energetics);
  }
  return snapshot;
}

}  // namespace pendula
