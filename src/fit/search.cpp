#include "fit/search.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "physics/measures/sensitivity.hpp"

namespace pendula {
namespace {

/// Of friction, which may pass through zero on the way, the one that has ended farthest below it.
std::optional<Eigen::Index> most_negative(const Shooting& shooting) {
  const std::span<const Unknown> unknowns = shooting.problem().unknowns;
  std::optional<Eigen::Index> worst;
  for (Eigen::Index i = 0; i < shooting.x.size(); ++i) {
    if (!unknowns[i].logarithmic && unknowns[i].parameter.sign == Parameter::Sign::from_zero &&
        shooting.x[i] < (worst ? shooting.x[*worst] : 0))
      worst = i;
  }
  return worst;
}

/// The pieces grow for as long as one start can still follow each. Where they cannot become one, the last
/// that fitted about as well as those before is taken. Pieces of less than a swing hide any smooth error in
/// their starts, so they set no standard.
Shooting grown(Shooting best, const std::vector<bool>& held, double tolerable, double swings,
               const Context& context) {
  best.solve(held, 1e-5);
  const auto most_pieces = static_cast<double>(best.pieces());
  for (Shooting longer = best; longer.pieces() > 1;) {
    const double before = longer.scatter();
    context.progress("fitting", 1 - std::log(longer.pieces()) / std::log(most_pieces), 1);
    longer.cut(longer.pieces() > 3 ? longer.pieces() * 3 / 5 : longer.pieces() - 1);
    // Past that much amplification, rounding spoils the slopes.
    if (longer.scatter() > 5 * std::max(tolerable, before) || longer.amplification() > 1e5) break;
    longer.solve(held, 1e-5);
    if (longer.scatter() > std::min(3 * before + 1e-6, std::max(tolerable, 1.1 * before))) break;
    if (longer.pieces() == 1 || static_cast<double>(best.pieces()) > swings ||
        longer.scatter() < std::max(1.1 * best.scatter(), 1e-4 * tolerable))
      best = longer;
  }
  return best;
}

void zero_held(Search& search) {
  Eigen::VectorXd values = search.best.x;
  for (Eigen::Index i = 0; i < values.size(); ++i) values[i] = search.held[i] ? 0 : values[i];
  search.best.move_to(values);
}

}  // namespace

double tolerable_error(std::span<const Observation> observations, std::size_t coordinates) {
  double swing = 0;
  double noise = 0;
  for (std::size_t coordinate = 0; coordinate < coordinates; ++coordinate) {
    const std::vector<double> own =
        values_of_coordinate(observations, measured_values(observations), coordinate);
    const double mean = std::accumulate(own.begin(), own.end(), 0.0) / static_cast<double>(own.size());
    for (const double value : own) swing += std::min((value - mean) * (value - mean), 4.0);
    noise += std::pow(noise_in(own), 2) / static_cast<double>(coordinates);
  }
  swing = std::sqrt(swing / static_cast<double>(observations.size()));
  return std::min(std::max(2 * std::sqrt(noise), 0.1 * swing), 0.5 * swing);
}

std::size_t most_pieces_for(const Shooting::Problem& problem, double swings) {
  return std::max<std::size_t>(
      1, std::min(static_cast<std::size_t>(4 * swings), longest_run_in(problem.observations).size() /
                                                            (6 * problem.guess.system->coordinate_count())));
}

Search search_for(const Shooting::Problem& problem, double swings, const Context& context) {
  const double tolerable = tolerable_error(problem.observations, problem.guess.system->coordinate_count());
  Search search{Shooting(problem), std::vector<bool>(problem.unknowns.size())};
  auto& [best, held, rested] = search;
  for (;;) {
    best.cut(most_pieces_for(problem, swings));
    zero_held(search);
    best = grown(best, held, tolerable, swings, context);
    // Without chaos to excuse it, a model must follow all the data from one start.
    for (const bool calm = log_growth({best.system(), problem.step}, best.start(),
                                      seconds_of_run(longest_run_in(problem.observations))) <
                           (can_be_chaotic(*best.system()) ? 5 : 9);
         calm && best.pieces() > 1; best.solve(held, 1e-5))
      best.cut(best.pieces() / 2);
    rested = best.solve(held, 1e-6);
    const auto negative = most_negative(best);
    if (!negative) return search;
    held[*negative] = true;
  }
}

void refine(Search& search) {
  search.held.assign(search.best.x.size(), false);
  for (;;) {
    zero_held(search);
    search.rested = search.best.solve(search.held, 1e-6);
    const auto negative = most_negative(search.best);
    if (!negative) return;
    search.held[*negative] = true;
  }
}

}  // namespace pendula
