#include "analysis/survey.hpp"

#include <atomic>
#include <cmath>
#include <numbers>

#include "base/fingerprint.hpp"
#include "cache/cached_function.hpp"
#include "motion/step_search.hpp"
#include "physics/hermite.hpp"
#include "physics/step_run.hpp"

namespace pendula {
namespace {

/// Each member's runs come in order, on one thread.
void run_members(const Survey& survey, const Context& context,
                 const std::function<void(std::size_t member, const StepRun&)>& visit) {
  if (!survey.exact.empty()) {
    return context.for_each(survey.exact.size(), [&](std::size_t m) {
      for_each_run(*survey.exact[m], survey.span.high, [&](const StepRun& run) {
        context.check();
        visit(m, run);
      });
    });
  }
  const std::vector<Stepping>& steppings = survey.steppings;
  const std::vector<State>& starts = survey.starts;
  // The first member of each block of those that can share the lanes.
  std::vector<std::size_t> firsts{0};
  for (std::size_t m = 1; m < steppings.size(); ++m) {
    if (m - firsts.back() >= widest_lanes || !alike(steppings[firsts.back()], steppings[m]))
      firsts.push_back(m);
  }
  firsts.push_back(steppings.size());
  std::atomic<std::int64_t> steps = 0;
  const double all_steps = survey.span.high / steppings[0].step * static_cast<double>(firsts.size() - 1);
  context.for_each(firsts.size() - 1, [&](std::size_t block) {
    const std::size_t first = firsts[block];
    const std::size_t count = firsts[block + 1] - first;
    for_each_run(std::span(steppings).subspan(first, count), std::span(starts).subspan(first, count),
                 survey.span.high, [&](std::size_t i, const StepRun& run) {
                   if (i == 0)
                     context.progress("measuring the sweep",
                                      static_cast<double>(steps += run.last - run.first) / all_steps, 1);
                   if (!std::isfinite(run.rate(run.last)))
                     throw divergence(run.stepping, starts[first + i], survey.where,
                                      static_cast<double>(run.last) * run.stepping.step, context);
                   visit(first + i, run);
                 });
  });
}

std::vector<std::vector<double>> take_strobes(const Context& context, const Survey& survey,
                                              const Signal& signal) {
  const Range span = survey.span;
  std::vector<std::vector<double>> all(survey.starts.size());
  run_members(survey, context, [&](std::size_t member, const StepRun& run) {
    const System& system = *run.stepping.system;
    const double period = 2 * std::numbers::pi / system.drive().repeats;
    for (std::vector<double>& values = all[member];;) {
      const double time = (std::ceil(span.low / period - 1e-9) + static_cast<double>(values.size())) * period;
      if (time > span.high * (1 + 1e-15) || StepTime(time, run.stepping.step).steps_needed() > run.last)
        return;
      values.push_back(signal.in({system, run.state_at(time), time}));
    }
  });
  return all;
}

}  // namespace

Survey survey_of(const Scene& scene, const Motion& motion, std::size_t pendulum, Range span) {
  const Pendulum& own = scene.pendulums[pendulum];
  Survey survey{.span = span, .where = own.where};
  for (std::size_t m = 0; m < own.members.size(); ++m) {
    survey.steppings.push_back(motion.run({pendulum, m}).stepping);
    survey.starts.push_back(own.members[m].start);
    if (own.method == Method::exact) survey.exact.push_back(motion.trajectory({pendulum, m}));
  }
  return survey;
}

std::vector<SwingMeter> measure_swings(const Context& context, const Survey& survey) {
  std::vector meters(survey.starts.size(), SwingMeter(survey.span.low, survey.span.high));
  run_members(survey, context, [&](std::size_t member, const StepRun& run) { meters[member].add(run); });
  return meters;
}

Cached<std::vector<SwingMeter>> swings_in(const Survey& survey, const Context& context) {
  return CachedFunction("swings", keep::on_disk_if_slow, measure_swings)(context, survey);
}

Cached<std::vector<std::vector<double>>> strobes_in(const Survey& survey, const Signal& signal,
                                                    const Context& context) {
  return CachedFunction("strobes", keep::on_disk_if_slow, take_strobes)(context, survey, signal);
}

}  // namespace pendula
