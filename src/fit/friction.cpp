#include "fit/friction.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <tuple>

#include "base/error.hpp"
#include "base/text.hpp"

namespace pendula {
namespace {

constexpr std::array friction_words{"linear", "quadratic", "dry"};
/// Each has a bit for each of its kinds. The simplest come first.
constexpr std::array friction_choices{1U, 2U, 4U, 3U, 5U, 6U};

FrictionTrial trial_with(unsigned choice, FitTask task) {
  std::vector<std::string> words;
  std::vector<Assignment> zeros;
  const std::vector<Unknown> kinds =
      unknowns_named({"damping", "quadratic_drag", "dry_friction"}, task.guess);
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    std::erase_if(task.unknowns, [&](const Unknown& one) { return one.index == kinds[i].index; });
    if ((choice >> i & 1U) != 0) {
      words.emplace_back(friction_words.at(i));
      task.unknowns.push_back(kinds[i]);
    } else if (kinds[i].first_value != 0) {
      zeros.push_back({kinds[i].index, 0});
    }
  }
  task.guess.system = task.guess.system->with(zeros);
  return {listed(words, "and"), std::move(task)};
}

double mean_square_of(const FrictionTrial& trial) { return std::pow(trial.fit.rms_in_pieces[0], 2); }

}  // namespace

std::vector<FrictionTrial> compare_friction(const Recording& recording, const FitTask& task,
                                            const Context& context) {
  if (task.guess.system->rigid_links() == nullptr || task.guess.system->coordinate_count() != 1)
    throw InputError({}, "--compare-friction is only for a pendulum with one of 'lengths'",
                     "fit each kind of friction with --vary, and compare the RMS errors");
  std::vector<FrictionTrial> trials;
  for (const unsigned choice : friction_choices) {
    context.progress("comparing", static_cast<double>(trials.size()), friction_choices.size());
    FrictionTrial& trial = trials.emplace_back(trial_with(choice, task));
    FitTask rough = trial.task;
    // RK4 then misses the period by less than a millionth.
    rough.step = std::max(task.step, 0.05 / typical_rate(*task.guess.system, recording.state_at(0)));
    rough.is_assessed = false;
    trial.fit = fit_to(recording, rough, context.quiet());
    for (Unknown& unknown : trial.task.unknowns) {
      if (!unknown.offset_of) unknown.first_value = trial.fit.member.system->parameter(unknown.index);
    }
  }
  const FrictionTrial& best = best_trial_of(trials);
  // For white noise, three standard deviations are 9 in χ². Residuals with a pattern are far fewer
  // independent numbers, so there a difference must be a tenth.
  const double rows = std::min(best.fit.seconds / recording.interval(), static_cast<double>(Fit::most_rows));
  const bool has_pattern = exceeds_noise(best.fit.rms_in_pieces[0], best.fit.noise[0], rows);
  const double as_good = mean_square_of(best) * (1 + std::max(9 / rows, has_pattern ? 0.1 : 0)) + 1e-12;
  int fewest = 3;
  for (std::size_t i = 0; i < trials.size(); ++i) {
    const int kinds = std::popcount(friction_choices.at(i));
    trials[i].is_supported =
        trials[i].fit.failure.empty() && kinds <= fewest && mean_square_of(trials[i]) <= as_good;
    if (trials[i].is_supported) fewest = kinds;
  }
  return trials;
}

const FrictionTrial& best_trial_of(const std::vector<FrictionTrial>& trials) {
  return *std::ranges::min_element(trials, {}, [](const FrictionTrial& trial) {
    return std::tuple(!trial.is_supported, !trial.fit.failure.empty(), mean_square_of(trial));
  });
}

}  // namespace pendula
