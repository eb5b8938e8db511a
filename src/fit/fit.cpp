#include "fit/fit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "base/error.hpp"
#include "base/text.hpp"
#include "fit/errors/assessment.hpp"
#include "fit/errors/omissions.hpp"
#include "fit/search.hpp"

namespace pendula {
namespace {

/// The time of a small swing, or of a turn at the usual rate of the fastest angle if that is shorter.
double seconds_of_swing(const Member& guess, const Recording& recording, std::span<const Observation> run) {
  constexpr int looks = 200;
  std::vector<double> squares(guess.system->coordinate_count());
  for (int i = 0; i < looks; ++i) {
    const std::vector<double> rates =
        recording.derivatives_at(run[0].time + seconds_of_run(run) * (i + 0.5) / looks, 1);
    for (std::size_t coordinate = 0; coordinate < squares.size(); ++coordinate) {
      if (guess.system->structure().state[coordinate].is_angle())
        squares[coordinate] += rates[coordinate] * rates[coordinate] / looks;
    }
  }
  return 2 * std::numbers::pi /
         std::max(typical_rate(*guess.system, guess.start), std::sqrt(std::ranges::max(squares)));
}

std::vector<Observation> left_without(std::vector<Observation> all,
                                      const std::vector<Observation>& left_out) {
  std::erase_if(all, [&](const Observation& one) { return std::ranges::count(left_out, one) > 0; });
  return all;
}

void measure_residuals(const Shooting& best, Fit& fit) {
  const std::span<const Observation> observations = best.problem().observations;
  for (std::size_t i = 0; const Observation& one : observations)
    fit.samples.push_back(
        {one.time, one.coordinate, one.run, one.value, one.value + best.residual_span()[i++]});
  for (std::size_t coordinate = 0; coordinate < fit.member.system->coordinate_count(); ++coordinate) {
    const std::vector<double> misses = values_of_coordinate(observations, best.residual_span(), coordinate);
    const std::vector<double> values =
        values_of_coordinate(observations, measured_values(observations), coordinate);
    fit.rms_in_pieces.push_back(
        std::sqrt(std::inner_product(misses.begin(), misses.end(), misses.begin(), 0.0) /
                  static_cast<double>(misses.size())));
    // Where the rows are far apart, the motion itself is rough from one to the next, but the residuals are
    // not.
    fit.noise.push_back(std::min(noise_in(misses), noise_in(values)));
    const Recording& recording = best.problem().recording;
    const auto [low, high] =
        std::ranges::minmax(recording.is_of_derivatives() ? recording.tracks()[coordinate].values : values);
    const double zero = recording.is_of_derivatives() ? 0 : fit.offsets[coordinate];
    fit.amplitude.push_back(std::max(high - zero, zero - low));
  }
}

/// An offset starts from the middle of the data, unless they go round.
std::vector<Unknown> with_first_offsets(const FitTask& task, std::span<const Observation> all,
                                        const Fit& fit) {
  std::vector<Unknown> unknowns = task.unknowns;
  for (Unknown& unknown : unknowns) {
    const std::optional<std::size_t> coordinate = unknown.offset_of;
    if (!coordinate) continue;
    const Variable& observed = fit.observed[*coordinate];
    unknown.parameter.variable.unit = observed.unit;
    const std::vector<double> values = values_of_coordinate(all, measured_values(all), *coordinate);
    const std::vector<NormalMode> modes = task.guess.system->normal_modes();
    const double rest = modes.empty() || modes[0].rest.empty() ? 0 : modes[0].rest[*coordinate];
    if (observed.is_angle() && std::ranges::max(values) - std::ranges::min(values) < 2 * std::numbers::pi)
      unknown.first_value =
          std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size()) - rest;
  }
  return unknowns;
}

Fit blank_fit(const Member& guess, const Recording& recording, std::span<const Observation> all) {
  const std::vector<std::span<const Observation>> runs = runs_in(all);
  Fit fit{.member = guess, .seconds_of_first_run = runs[0].back().time, .runs = runs.size()};
  for (const std::span<const Observation> run : runs) fit.seconds += seconds_of_run(run);
  const Structure& structure = guess.system->structure();
  for (std::size_t i = 0; i < guess.system->coordinate_count(); ++i) {
    Variable& observed =
        fit.observed.emplace_back(recording.is_of_derivatives() ? structure.rate_of(i) : structure.state[i]);
    if (recording.source().order == 2)
      observed = {.stem = "alpha", .bob = i, .unit = "rad/s²", .degree_unit = "°/s²"};
  }
  fit.offsets.resize(fit.observed.size());
  return fit;
}

}  // namespace

void Fit::Value::add_to_budget(const Variable& parameter, double uncertainty, double share) {
  if (!error) return;
  if (budget.empty()) budget.emplace_back("the fit", *error);
  budget.emplace_back(trimmed(fmt::format("{} ± {:g} {}", parameter.name(), uncertainty, parameter.unit)),
                      share);
  error = std::hypot(*error, share);
}

std::string amount_text(double value, const Variable& coordinate, int digits) {
  return coordinate.is_angle() ? fmt::format("{:.{}g}°", value * 180 / std::numbers::pi, digits)
                               : fmt::format("{:.{}g} {}", value, digits, coordinate.unit);
}

Fit fit_to(const Recording& recording, const FitTask& task, const Context& context) {
  const Member& guess = task.guess;
  const std::size_t coordinates = guess.system->coordinate_count();
  const double until = time_after(recording, Fit::most_seconds);
  const std::vector<Observation> all = observations_of(recording, until, Fit::most_rows);
  if (const std::size_t numbers = task.unknowns.size() + 2 * coordinates;
      all.size() < 2 * numbers + 3 * coordinates)
    throw InputError({}, fmt::format("{} measured values are too few to fit {} numbers", all.size(), numbers),
                     "measure for longer, or vary less");
  Fit fit = blank_fit(guess, recording, all);
  const std::vector<Unknown> unknowns = with_first_offsets(task, all, fit);
  const Context quiet = context.quiet();
  const Recording smoothed = without_spikes(recording, until);
  const auto problem_with = [&](const std::vector<Observation>& observations) {
    return Shooting::Problem{guess, unknowns, smoothed, observations, task.step, quiet};
  };

  // The search goes by data with their spikes bridged, so that none can lead it astray.
  const std::vector<Observation> bridged = observations_of(smoothed, until, Fit::most_rows);
  const Shooting::Problem first = problem_with(bridged);
  const double swings =
      seconds_of_run(longest_run_in(all)) / seconds_of_swing(guess, smoothed, longest_run_in(all));
  Search search = search_for(first, swings, context);

  // The model then says which rows are outliers, and the rest are fitted as they were measured.
  const Shooting::Problem whole = problem_with(all);
  fit.outliers = outliers_among(all, Shooting(whole, search.best).residual_span(), coordinates);
  const std::vector<Observation> kept = left_without(all, fit.outliers);
  const Shooting::Problem last = problem_with(kept);
  if (kept != bridged) {
    search.best = Shooting(last, search.best);
    refine(search);
  }
  const Shooting& best = search.best;
  fit.member.system = best.system();
  fit.member.start = best.start();
  fit.pieces = best.pieces();
  for (Eigen::Index i = 0; i < best.x.size(); ++i) {
    if (const auto coordinate = unknowns[i].offset_of)
      fit.offsets[*coordinate] = unknowns[i].value_at(best.x[i]);
  }
  measure_residuals(best, fit);
  if (best.scatter() > tolerable_error(bridged, coordinates)) {
    fit.failure = fmt::format("the model still misses the data by {} RMS",
                              amount_text(best.scatter(), fit.observed[0], 2));
  } else if (fit.pieces > 1 && static_cast<double>(fit.pieces) > 2 * swings) {
    fit.failure = "the model cannot follow the data for half a swing";
  } else if (!search.rested) {
    fit.failure = "the values were still moving when it gave up";
  }

  if (!task.is_assessed) return fit;
  assess_fit(best, swings, task.uncertainties, fit);
  if (fit.failure.empty()) return fit;
  // Long pieces that have lost the data say little, and short ones are asked in their place.
  if (best.scatter() < 6 * tolerable_error(bridged, coordinates))
    fit.remedy = likeliest_omission(best, fit.noise).remedy;
  if (fit.remedy.empty()) {
    Shooting afresh(last);
    afresh.cut(most_pieces_for(last, swings));
    afresh.solve(search.held, 1e-5);
    fit.remedy = likeliest_omission(afresh, fit.noise).remedy;
  }
  return fit;
}

}  // namespace pendula
