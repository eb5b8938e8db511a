#include "fit/errors/assessment.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "fit/errors/estimates.hpp"
#include "fit/errors/omissions.hpp"
#include "fit/search.hpp"

namespace pendula {
namespace {

/// Those of the estimates, from the first `count` unknowns, and then the start.
std::vector<double> values_in(const Shooting& solution, const std::vector<Estimate>& estimates,
                              Eigen::Index count) {
  std::vector<double> values;
  values.reserve(estimates.size());
  for (const Estimate& estimate : estimates) values.push_back(estimate.value(solution.x.head(count)));
  std::ranges::copy(solution.start(), std::back_inserter(values));
  return values;
}

class Assessment {
 public:
  Assessment(const Shooting& best, const Shooting& short_pieces, double swings, Fit& fit)
      : best_(best),
        problem_(best.problem()),
        fit_(fit),
        swings_(swings),
        uncertainty_(best, short_pieces, fit.noise) {
    std::ranges::copy(combinations_in(best, uncertainty_), std::back_inserter(estimates_));
    first_of_swing_ = estimates_.size();
    std::ranges::copy(estimates_of_swing(best, problem_.unknowns), std::back_inserter(estimates_));
    const std::vector<double> numbers = values_in(best, estimates_, best.x.size());
    for (std::size_t i = 0; i < estimates_.size(); ++i)
      values_.push_back({estimates_[i].name, numbers[i], {}, estimates_[i].unit});
    for (const Variable& variable : problem_.guess.system->structure().state)
      values_.push_back({variable.name(), numbers[values_.size()], {}, variable.unit});
  }

  void add_errors() {
    std::vector<std::optional<ErrorBars::Error>> errors(values_.size());
    problem_.context.for_each(values_.size(), [&](std::size_t i) {
      errors[i] = i < estimates_.size() ? uncertainty_.of(estimates_[i].gradient(best_.x))
                                        : uncertainty_.of_start(i - estimates_.size());
    });
    for (std::size_t i = 0; i < values_.size(); ++i) {
      const std::optional<ErrorBars::Error>& error = errors[i];
      if (!error) continue;
      values_[i].error = error->error;
      // Odds of 400 to 1, which white noise all but never gives.
      fit_.structured =
          fit_.structured || (error->structure > 6 && (i < first_of_swing_ || i >= estimates_.size()));
    }
    const std::vector<double> scatters = best_.scatter_of_coordinates();
    const double rows =
        static_cast<double>(problem_.observations.size()) / static_cast<double>(scatters.size());
    for (std::size_t coordinate = 0; coordinate < scatters.size(); ++coordinate)
      fit_.structured = fit_.structured || exceeds_noise(scatters[coordinate], fit_.noise[coordinate], rows);
    // Below a millionth of a radian, the residuals are those of the integrator.
    fit_.structured = fit_.structured && best_.scatter() > 1e-6;
    if (const SystemPtr full = problem_.guess.system->in_full()) allow_for_small_swings(full);
    if (fit_.structured) allow_for_omission();
    drop_wide_errors();
  }

  /// To first order, a parameter that is wrong moves the unknowns so as to make up for it.
  void add_budgets(const std::vector<Assignment>& uncertainties) {
    for (const Assignment& uncertain : uncertainties) {
      if (std::ranges::count(problem_.unknowns, uncertain.parameter, &Unknown::index) > 0) continue;
      const System& guess = *problem_.guess.system;
      const double value = guess.parameter(uncertain.parameter);
      std::vector<Unknown> unknowns(problem_.unknowns.begin(), problem_.unknowns.end());
      unknowns.push_back({uncertain.parameter, guess.structure().parameters[uncertain.parameter],
                          std::max(std::abs(value), uncertain.value), false, value});
      const Shooting::Problem problem = problem_with(problem_.guess, unknowns);
      const Shooting wider(problem, best_);
      const Eigen::Index count = best_.x.size();
      Eigen::VectorXd shift(count + 1);
      shift << uncertainty_.response_to(wider.slopes().by_unknowns.col(count)), 1;
      shift *= uncertain.value / unknowns.back().scale;
      const std::vector<Estimate> of_swing = estimates_of_swing(best_, unknowns);
      const Variable& variable = unknowns.back().parameter.variable;
      for (std::size_t i = 0; i < estimates_.size(); ++i) {
        if (!values_[i].error) continue;
        const double share =
            std::abs(i < first_of_swing_ ? estimates_[i].gradient(best_.x).dot(shift.head(count))
                                         : of_swing[i - first_of_swing_].gradient(wider.x).dot(shift));
        values_[i].add_to_budget(variable, uncertain.value, share);
      }
    }
  }

  void report() {
    const std::size_t count = problem_.unknowns.size();
    for (std::size_t i = 0; i < values_.size(); ++i) {
      if (i >= estimates_.size() && problem_.guess.system->structure().state[i - estimates_.size()].follows)
        continue;
      if (i < count || i >= estimates_.size()) {
        fit_.values.push_back(values_[i]);
        // The data have already had an earlier fit's offset taken from them.
        if (const auto coordinate = i < count ? problem_.unknowns[i].offset_of : std::nullopt)
          fit_.values.back().value += problem_.recording.source().offsets.at(*coordinate);
      } else if (values_[i].error) {
        (i < first_of_swing_ ? fit_.combinations : fit_.of_swing).push_back(values_[i]);
      }
    }
    for (const std::vector<std::size_t>& set : uncertainty_.tied_sets()) {
      fit_.tied.emplace_back();
      for (const std::size_t i : set) fit_.tied.back().push_back(values_[i].name);
    }
    for (std::size_t i = 0; i < count; ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        if (values_[i].error && values_[j].error && std::abs(uncertainty_.correlation(i, j)) > 0.995)
          fit_.alike.push_back({values_[j].name, values_[i].name});
      }
    }
  }

 private:
  [[nodiscard]] Shooting::Problem problem_with(const Member& guess, std::span<const Unknown> unknowns) const {
    return {guess, unknowns, problem_.recording, problem_.observations, problem_.step, problem_.context};
  }

  /// Widens each error by how far a better model moves its value, and returns those moves.
  std::vector<double> allow_for(const Shooting& better) {
    std::vector<double> shifts = values_in(better, estimates_, best_.x.size());
    for (std::size_t i = 0; i < shifts.size(); ++i) {
      shifts[i] = values_[i].value - shifts[i];
      if (std::optional<double>& error = values_[i].error) error = std::hypot(*error, shifts[i]);
    }
    return shifts;
  }

  void allow_for_small_swings(const SystemPtr& in_full) {
    Member full = problem_.guess;
    full.system = in_full;
    const Shooting::Problem problem = problem_with(full, problem_.unknowns);
    const std::vector<double> shifts = allow_for(search_for(problem, swings_, problem_.context).best);
    for (std::size_t i = 0; i < estimates_.size(); ++i) values_[i].bias = shifts[i];
  }

  void allow_for_omission() {
    const Omission omission = likeliest_omission(best_, fit_.noise);
    if (!omission.unknowns.empty()) {
      const Shooting::Problem problem = problem_with(problem_.guess, omission.unknowns);
      Search wider{Shooting(problem, best_)};
      refine(wider);
      // Friction that would have to be below zero is no help.
      if (wider.best.residuals().squaredNorm() > best_.residuals().squaredNorm() - omission.gain / 2) return;
      allow_for(wider.best);
    }
    fit_.remedy = omission.remedy;
  }

  /// Past these, a value is no longer near a straight line in the data, or the pull to the guess decides it.
  void drop_wide_errors() {
    for (std::size_t i = 0; i < estimates_.size(); ++i) {
      const bool linear = i < problem_.unknowns.size() && !problem_.unknowns[i].logarithmic;
      if (!(values_[i].error <
            (linear ? 1.5 * problem_.unknowns[i].scale : 0.5 * std::abs(values_[i].value))))
        values_[i].error.reset();
    }
  }

  const Shooting& best_;
  const Shooting::Problem& problem_;
  Fit& fit_;
  double swings_;
  Uncertainty uncertainty_;
  std::vector<Estimate> estimates_ = estimates_of_unknowns(problem_.unknowns);
  std::size_t first_of_swing_ = 0;
  /// One for each of those, and then for each number of the start.
  std::vector<Fit::Value> values_;
};

}  // namespace

void assess_fit(const Shooting& best, double swings, const std::vector<Assignment>& uncertainties, Fit& fit) {
  Shooting short_pieces = best;
  short_pieces.cut(most_pieces_for(best.problem(), swings));
  Assessment assessment(best, short_pieces, swings, fit);
  if (fit.failure.empty()) {
    assessment.add_errors();
    assessment.add_budgets(uncertainties);
  }
  assessment.report();
}

}  // namespace pendula
