#include "analysis/diagnosis.hpp"

#include <fmt/format.h>

#include <map>
#include <numbers>

#include "analysis/firings.hpp"
#include "analysis/grid_sample.hpp"
#include "base/fingerprint.hpp"
#include "cache/cached_function.hpp"
#include "motion/continuations.hpp"
#include "motion/step_search.hpp"
#include "physics/measures/step_trial.hpp"

namespace pendula {
namespace {

constexpr double large_energy_error = 1e-3;

GridSample sample_grid(const Context& context, const Stepping& stepping, const std::vector<StartGrid>& views,
                       double end) {
  return {context, stepping, views, end};
}
constexpr CachedFunction grid_sample{"grid sample", keep::in_memory, sample_grid};

double find_map_horizon(const Context& context, const Cached<GridSample>& sample) {
  return sample->true_until(context);
}
constexpr CachedFunction map_horizon{"map horizon", keep::on_disk_if_slow, find_map_horizon};

double find_horizon(const Context& context, const Stepping& stepping, const State& start, double end,
                    double tolerance, Unkeyed<Continuations*> continuations) {
  const Monitor monitor = [&](double done) { context.progress("finding the horizon", done, 1); };
  if (continuations.value == nullptr) return true_until(stepping, start, end, tolerance, monitor);
  return continuations.value->horizons.with(stepping, start, end, [&](HorizonSearch& search) {
    return search.true_until(end, tolerance, monitor);
  });
}
constexpr CachedFunction member_horizon{"horizon", keep::on_disk_if_slow, find_horizon};

double energy_error_of(const Motion& motion, std::size_t pendulum) {
  double worst = 0;
  for (const MemberId id : motion.traced()) {
    if (id.pendulum == pendulum) worst = std::max(worst, motion[id].energy_error());
  }
  return worst;
}

bool same_start(const Member& a, const Member& b) {
  return a.start == b.start && a.system->key() == b.system->key();
}

void warn_of_comparisons(const Scene& scene, const Motion& motion, const std::map<MemberId, double>& horizons,
                         std::vector<Diagnostic>& warnings) {
  for (const Pair& pair : scene.pairs) {
    const Pendulum& second = scene.pendulums[pair.b.pendulum];
    // A comparison of methods or steps is meant to show numerical error.
    const Pendulum& first = scene.pendulums[pair.a.pendulum];
    if (first.is_measured() || second.is_measured() || second.method != first.method ||
        (!uses_series(first.method) &&
         motion.steps().of(pair.b.pendulum) != motion.steps().of(pair.a.pendulum)))
      continue;
    const std::string names = fmt::format(R"("{}" and "{}")", scene.name_of(pair.a), scene.name_of(pair.b));
    const double horizon = std::min(horizons.at(pair.a), horizons.at(pair.b));
    const auto parting = motion.parting(pair);
    if (same_start(scene.member(pair.a), scene.member(pair.b))) {
      if (second.pivot != first.pivot) continue;
      warnings.push_back(warning(second.where,
                                 fmt::format("{} start from the same numbers, so they never part", names),
                                 "a difference past the 16th digit is too small to exist in a double"));
    } else if (parting && *parting > horizon && horizon < motion.needed_until()) {
      warnings.push_back(warning(second.where,
                                 fmt::format("{} part at {:.1f} s, but the motion is true only until {:.1f} "
                                             "s, so the clip shows numerical error, not the butterfly effect",
                                             names, *parting, horizon),
                                 "use a larger difference, a shorter step or method = \"exact\""));
    }
  }
}

void warn_of_energy(const Pendulum& pendulum, const std::string& subject, const Location& where, double error,
                    double step, std::vector<Diagnostic>& warnings) {
  if (error >= large_energy_error && pendulum.method == Method::taylor)
    warnings.push_back(warning(where, fmt::format("{} has a large energy error, {:.2g}", subject, error),
                               "try a smaller 'physics.tolerance'"));
  // Euler's methods are there to be seen failing.
  if (error < large_energy_error || pendulum.method != Method::rk4) return;
  // The error falls at least as the fourth power of the step.
  const double shorter = step / std::exp2(std::clamp(std::ceil(std::log2(error / 1e-5) / 4), 1.0, 10.0));
  warnings.push_back(warning(where, fmt::format("{} has a large energy error, {:.2g}", subject, error),
                             step_advice(pendulum, shorter)));
}

std::vector<Diagnostic> warnings_on_steps(const Scene& scene, const Motion& motion,
                                          const std::vector<Cached<GridSample>>& maps) {
  std::vector<Diagnostic> warnings;
  for (std::size_t p = 0; p < scene.pendulums.size(); ++p) {
    const Pendulum& pendulum = scene.pendulums[p];
    if (pendulum.is_measured()) continue;
    const double step = motion.steps().of(p);
    const SystemPtr& system = std::ranges::max_element(pendulum.members, {}, [](const Member& member) {
                                return member.system->drive().fastest;
                              })->system;
    if (pendulum.method != Method::exact && !Stepping{system, step}.resolves_drive()) {
      warnings.push_back(
          warning(pendulum.where,
                  fmt::format("a step of {} s is too long for the drive of pendulum \"{}\" at {:g} Hz, so "
                              "its motion is false",
                              step, pendulum.name, system->drive().fastest / (2 * std::numbers::pi)),
                  step_advice(pendulum, step_for_drive(*system, step))));
    }
    warn_of_energy(pendulum, fmt::format("pendulum \"{}\"", pendulum.name), pendulum.where,
                   energy_error_of(motion, p), step, warnings);
  }
  for (std::size_t i = 0; i < maps.size(); ++i) {
    const Pendulum& pendulum = scene.pendulums[scene.grids[i].of.pendulum];
    warn_of_energy(pendulum, fmt::format("map {}", i + 1), scene.grids[i].where, maps[i]->energy_error(),
                   motion.steps().of(scene.grids[i].of.pendulum), warnings);
  }
  return warnings;
}

std::vector<Cached<GridSample>> sample_maps(const Scene& scene, const Motion& motion,
                                            const Context& context) {
  std::vector<Cached<GridSample>> samples;
  for (const StartGrid& grid : scene.grids) {
    std::vector<StartGrid> views;
    for (const MapView& view : grid.rests()) views.push_back(grid.showing(view));
    samples.push_back(grid_sample(context, stepping_of(motion, grid), views, motion.needed_until()));
  }
  return samples;
}

}  // namespace

std::vector<Diagnostic> step_warnings(const Scene& scene, const Motion& motion, const Context& context) {
  return warnings_on_steps(scene, motion, sample_maps(scene, motion, context));
}

Diagnosis diagnose(const Scene& scene, const Motion& motion, const std::vector<double>& pixels,
                   const Context& context) {
  std::map<MemberId, double> horizons;
  std::vector<MemberId> stepped;
  std::vector<decltype(member_horizon)::Call> calls;
  for (const MemberId id : motion.traced()) {
    horizons[id] = motion.needed_until();
    const Pendulum& pendulum = scene.pendulums[id.pendulum];
    if (!pendulum.is_stepped()) continue;
    const Run run = motion.run(id);
    stepped.push_back(id);
    calls.push_back({run.stepping,
                     run.start,
                     motion.needed_until(),
                     pixels[id.pendulum],
                     {motion.options().continuations.get()}});
  }
  const auto found = member_horizon.each(context, "finding the horizon", calls);
  for (std::size_t i = 0; i < stepped.size(); ++i) horizons[stepped[i]] = *found[i];

  const std::vector<Cached<GridSample>> maps = sample_maps(scene, motion, context);
  Diagnosis diagnosis{.warnings = warnings_on_steps(scene, motion, maps)};
  for (const Cached<GridSample>& map : maps)
    diagnosis.maps.push_back({map->energy_error(), *map_horizon(context, map)});
  for (std::size_t p = 0; p < scene.pendulums.size(); ++p)
    diagnosis.pendulums.push_back({energy_error_of(motion, p), motion.needed_until()});
  for (const auto& [id, horizon] : horizons) {
    double& least = diagnosis.pendulums[id.pendulum].true_until;
    least = std::min(least, horizon);
  }
  warn_of_comparisons(scene, motion, horizons, diagnosis.warnings);
  warn_of_idle_events(scene, motion, diagnosis.warnings, context);
  return diagnosis;
}

Lyapunov lyapunov_of(const Scene& scene, std::size_t index, std::vector<Diagnostic>& warnings,
                     const Context& context) {
  const Pendulum& pendulum = scene.pendulums[index];
  const Run own = run_of(scene, {index}, longest_step);
  const Monitor monitor = [&](double done) { context.progress("measuring chaos", done, 1); };
  Stepping stepping{own.stepping.system, safe_step(own.stepping.system, own.start, pendulum.where, context)};
  const Trial run{lyapunov_seconds(stepping, own.start), large_energy_error};
  // The step was chosen for ten seconds, and a driven motion can speed up long after that.
  double kept = seconds_kept(stepping, own.start, run, monitor);
  for (int halvings = 0; halvings < 2 && kept < run.seconds; ++halvings) {
    stepping.step /= 2;
    kept = seconds_kept(stepping, own.start, run, monitor);
  }
  if (kept < run.seconds) {
    warnings.push_back(
        warning(pendulum.where,
                fmt::format("pendulum \"{}\" outruns a step of {} s after {:.0f} s, so its Lyapunov exponent "
                            "is from that time alone, not from {:.0f} s, and is rough",
                            pendulum.name, stepping.step, kept, run.seconds),
                "a motion that speeds up without end needs 'damping'"));
  }
  return lyapunov(stepping, own.start, kept, monitor);
}

}  // namespace pendula
