#include "motion/step_search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <numbers>
#include <set>
#include <utility>

#include "base/fingerprint.hpp"
#include "base/limits.hpp"
#include "cache/cached_function.hpp"
#include "physics/measures/step_trial.hpp"

namespace pendula {
namespace {

constexpr double shortest_step = longest_step / 65536;
constexpr Trial step_trial{10, 1e-5};
static_assert(step_trial.seconds / shortest_step <= limits::steps &&
              step_trial.seconds / (shortest_step / 2) > limits::steps);

struct Candidate {
  SystemPtr system;
  State start;
  const Location& where;
};

[[noreturn]] void refuse(const Candidate& candidate, std::string_view keys) {
  throw InputError(candidate.where,
                   fmt::format("this pendulum moves too fast for a step of {:.2g} s", shortest_step),
                   fmt::format("check the sizes of its {}", keys));
}

/// The shortest halving with which a motion of so many seconds stays within the limit on steps.
double shortest_step_for(double seconds) {
  double step = shortest_step;
  while (seconds / step > limits::steps) step *= 2;
  return step;
}

/// Across a jump, halving the step only halves the error, so from an eighth of the longest on, less is asked.
Trial trial_for(const Candidate& candidate, double step, double seconds) {
  return {seconds, roughness_in(*candidate.system) != nullptr && step <= longest_step / 8
                       ? 1e-3
                       : step_trial.tolerance};
}

/// A breakdown after the `needed` seconds is no fault.
bool passes(const Candidate& candidate, double step, double seconds, double needed, const Monitor& monitor) {
  try {
    return seconds_kept({candidate.system, step}, candidate.start, trial_for(candidate, step, seconds),
                        monitor) == seconds;
  } catch (const Breakdown& breakdown) {
    if (breakdown.time <= needed) throw;
    return true;
  }
}

/// No step can follow a motion through a breakdown, so a trial ends before one.
double seconds_to_try(const Candidate& candidate, double needed, const Monitor& monitor) {
  try {
    if (const Hazards* hazards = candidate.system->hazards())
      hazards->look_ahead(candidate.start, {0, step_trial.seconds}, monitor);
    return step_trial.seconds;
  } catch (const Breakdown& breakdown) {
    if (breakdown.time <= needed) throw;
    return 0.9 * breakdown.time;
  }
}

double halved_for_energy(const Candidate& candidate, double step, double seconds, const Context& context) {
  const Monitor monitor = [&](double done) { context.progress("choosing the step", done, 1); };
  const std::string keys = candidate.system->structure().sizes;
  const double affordable = shortest_step_for(seconds);
  const auto refuse_length = [&] {
    throw InputError(
        candidate.where,
        fmt::format("this pendulum moves too fast for a step of {:.2g} s, and with a shorter one its "
                    "{:g} s would pass the limit of {:.0e} steps",
                    affordable, seconds, limits::steps),
        fmt::format("check the sizes of its {}, or shorten the 'duration'", keys));
  };
  const double tried = seconds_to_try(candidate, seconds, monitor);
  if (tried < step_trial.seconds) step *= 2;
  const Roughness* rough = roughness_in(*candidate.system);
  bool looked_ahead = rough != nullptr || tried < step_trial.seconds;
  for (; step >= shortest_step; step /= 2) {
    // From here on each trial takes a while, so it pays to ask whether even the last would do.
    if (step < longest_step / 32 && !std::exchange(looked_ahead, true)) {
      if (bound_to_fail({candidate.system, shortest_step}, candidate.start, step_trial, monitor)) break;
      // The prediction can be out by a factor of two.
      if (affordable > shortest_step &&
          bound_to_fail({candidate.system, affordable}, candidate.start,
                        {step_trial.seconds, 2 * step_trial.tolerance}, monitor))
        refuse_length();
    }
    if (step < affordable) refuse_length();
    if (rough != nullptr && step < longest_step / 256)
      throw InputError(rough->where,
                       fmt::format("'{}' is not smooth, and a step of {:.2g} s still cannot follow it",
                                   rough->path, 2 * step),
                       "round off its jump, as with tanh(x / 0.01) in place of sign(x)");
    if (passes(candidate, step, tried, seconds, monitor)) return step;
  }
  refuse(candidate, keys);
}

/// The first of the candidates from `first` on whose energy this step does not keep, or their count.
std::size_t first_unkept(const std::vector<Candidate>& candidates, std::size_t first, double step,
                         double needed, const Context& context) {
  std::atomic<std::size_t> next = first;
  std::atomic<std::size_t> finished = first;
  const Monitor monitor = [&](double done) {
    context.progress("choosing the step",
                     (static_cast<double>(finished) + done) / static_cast<double>(candidates.size()), 1);
  };
  // The trials start in order, so all those before a failure come to their end.
  std::vector<std::size_t> failures(std::min<std::size_t>(context.threads, candidates.size()),
                                    candidates.size());
  context.for_each(failures.size(), [&](std::size_t worker) {
    for (std::size_t i = next++; i < candidates.size(); i = next++, ++finished) {
      if (passes(candidates[i], step, step_trial.seconds, needed, monitor)) continue;
      failures[worker] = i;
      next = candidates.size();
    }
  });
  return std::ranges::min(failures);
}

/// The `seconds` that are needed can only make it refuse.
double search_step(const Context& context, const std::vector<Candidate>& candidates,
                   Unkeyed<double> seconds) {
  for (const Candidate& candidate : candidates) {
    if (step_for_drive(*candidate.system, longest_step) < shortest_step)
      refuse(candidate,
             candidate.system->structure().find_parameter("frequency_hz") ? "'frequency_hz'" : "frequencies");
  }
  // The energy decides first, since a step that it chooses stays wherever that resolves the drives.
  for (double step = longest_step;;) {
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      i = first_unkept(candidates, i, step, seconds.value, context);
      if (i < candidates.size()) step = halved_for_energy(candidates[i], step / 2, seconds.value, context);
    }
    const double by_energy = step;
    for (const Candidate& candidate : candidates) {
      if (!Stepping{candidate.system, by_energy}.resolves_drive())
        step = step_for_drive(*candidate.system, step);
    }
    if (step == by_energy) return step;
  }
}

constexpr CachedFunction step_for_all{"step", keep::on_disk_if_slow, search_step};

}  // namespace

double step_for_drive(const System& system, double step) {
  while (system.drive().fastest * step > 2 * std::numbers::pi / 8) step /= 2;
  return step;
}

double safe_step(const SystemPtr& system, const State& start, const Location& where, const Context& context) {
  return *step_for_all(context, {{system, start, where}}, {0});
}

Steps choose_steps(const Scene& scene, const Context& context) {
  Steps steps{scene.step.value_or(0)};
  for (const Pendulum& pendulum : scene.pendulums) steps.own.push_back(pendulum.step);
  if (scene.step) return steps;

  std::vector<Candidate> candidates;
  std::set<const System*> wholes;
  for (const MemberId id : scene.traced_members()) {
    const Pendulum& pendulum = scene.pendulums[id.pendulum];
    const Run run = run_of(scene, id, longest_step);
    if (!pendulum.step && !pendulum.is_measured() &&
        (!pendulum.is_joined() || wholes.insert(run.stepping.system.get()).second))
      candidates.push_back({run.stepping.system, run.start, pendulum.where});
  }
  for (const StartGrid& grid : scene.grids) {
    if (scene.pendulums[grid.of.pendulum].step) continue;
    // A map's corners, the middles of its sides and its centre.
    const auto [width, height] = grid.cells;
    for (const MapView& view : grid.rests()) {
      const StartGrid still = grid.showing(view);
      for (const int row : {0, height / 2, height - 1}) {
        for (const int column : {0, width / 2, width - 1}) {
          const std::size_t cell = static_cast<std::size_t>(row) * width + column;
          candidates.push_back({still.system_of(cell), still.start_of(cell), grid.where});
        }
      }
    }
  }
  steps.usual = *step_for_all(context, candidates, {simulated_seconds(scene)});
  check_step_count(scene, steps.usual, scene.duration_where);
  return steps;
}

void check_step_count(const Scene& scene, double step, const Location& where) {
  const double steps = simulated_seconds(scene) / step;
  if (steps <= limits::steps) return;
  throw InputError(where,
                   fmt::format("'duration' needs {:.3g} steps of {} s, and the limit is {:.0e}", steps, step,
                               limits::steps),
                   "shorten it, or set a longer 'step'");
}

std::string step_advice(const Pendulum& pendulum, double step) {
  return fmt::format("try step = {} under {}", step, pendulum.step ? "its [[pendulum]]" : "[physics]");
}

RunError divergence(const Stepping& stepping, const State& start, const Location& where, double time,
                    const Context& context) {
  // The true motion may be at fault, and not the step.
  if (const Hazards* hazards = stepping.system->hazards())
    hazards->look_ahead(start, {0, time + stepping.step}, [&](double) { context.check(); });
  if (stepping.is_adaptive())
    return RunError(
        where,
        fmt::format(
            R"(by {:.3g} s the motion has no Taylor series, as at a root of zero, or is too fast for method = "taylor")",
            time),
        R"(use "rk4")");
  const double step = std::min(stepping.step / (stepping.method == Method::rk4 ? 2 : 10),
                               safe_step(stepping.system, start, where, context));
  return RunError(
      where,
      fmt::format("the motion stopped being finite by {:.3g} s, because a step of {} s is too long for it",
                  time, stepping.step),
      fmt::format("try step = {} under [physics], or under the pendulum if it has its own", step));
}

}  // namespace pendula
