#include "fit/errors/omissions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "fit/errors/error_bars.hpp"
#include "fit/fit.hpp"
#include "fit/linear_algebra.hpp"

namespace pendula {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;

/// Those of a key that are not varied yet.
std::vector<Unknown> added_by(const std::string& key, const Shooting::Problem& problem) {
  std::vector<Unknown> added = unknowns_named({key}, problem.guess);
  std::erase_if(added, [&](const Unknown& one) {
    return std::ranges::any_of(problem.unknowns, [&](const Unknown& old) { return old.index == one.index; });
  });
  return added;
}

/// `zero` is from one step of least squares, which is far out if the model is.
std::string offset_remedy(const Shooting::Problem& problem, std::size_t coordinate, double zero) {
  if (problem.recording.is_of_derivatives())
    return "add offset to --vary, since the sensor does not seem to read 0 at rest";
  const Structure& structure = problem.guess.system->structure();
  const Variable& variable = structure.state[coordinate];
  const auto [low, high] = std::ranges::minmax(
      values_of_coordinate(problem.observations, measured_values(problem.observations), coordinate));
  const double middle = std::midpoint(low, high);
  if (problem.guess.system->rigid_links() != nullptr && high - low < std::numbers::pi &&
      std::abs(zero - middle) > 0.1 * (high - low))
    zero = middle;
  return fmt::format("add offset to --vary, since {} seems to hang at {}", structure.owner_of(variable),
                     amount_text(zero, variable, 2));
}

}  // namespace

Omission likeliest_omission(const Shooting& solution, const std::vector<double>& noise) {
  const Shooting::Problem& problem = solution.problem();
  const MatrixXd& residuals = solution.residuals();
  double excess = residuals.squaredNorm();
  for (const Observation& one : problem.observations) excess -= noise[one.coordinate] * noise[one.coordinate];
  const Shooting::Slopes slopes = solution.slopes();
  const MatrixXd fitted = orthonormal(slopes.by_unknowns, 1e-6);
  const auto new_part = [&](const MatrixXd& columns) {
    MatrixXd both(fitted.rows(), fitted.cols() + columns.cols());
    both << fitted, columns;
    both = orthonormal(both, 1e-4);
    return MatrixXd(both.rightCols(both.cols() - fitted.cols()));
  };

  // One step of least squares says how much of the excess each change would remove.
  Omission best;
  double most = std::max(0.5 * excess, 25 * solution.scatter() * solution.scatter());
  // The simplest come first, and win where another does no better.
  for (const std::string& key : problem.guess.system->keys_worth_fitting()) {
    const std::vector<Unknown> added = added_by(key, problem);
    if (added.empty()) continue;
    std::vector<Unknown> unknowns(problem.unknowns.begin(), problem.unknowns.end());
    unknowns.insert(unknowns.end(), added.begin(), added.end());
    const Shooting::Problem wider{problem.guess,        unknowns,     problem.recording,
                                  problem.observations, problem.step, problem.context};
    MatrixXd columns = Shooting(wider, solution).slopes().by_unknowns.rightCols(std::ssize(added));
    for (auto column : columns.colwise()) {
      // What does not change the motion leaves only the rounding of a difference.
      if (column.cwiseAbs().maxCoeff() < 1e-6) column.setZero();
    }
    const MatrixXd part = new_part(columns);
    // A friction that is zero cannot help by becoming less.
    const bool is_at_bound = added.size() == 1 && part.cols() == 1 &&
                             added[0].parameter.sign == Parameter::Sign::from_zero &&
                             problem.guess.system->parameter(added[0].index) == 0 &&
                             inner_products(part, residuals)(0) * inner_products(part, columns)(0) > 0;
    if (const double gain = inner_products(part, residuals).squaredNorm(); gain > most && !is_at_bound) {
      best = {fmt::format("add {} to --vary", key), unknowns, gain};
      most = 1.1 * gain;
    }
  }
  for (std::size_t coordinate = 0; coordinate < noise.size(); ++coordinate) {
    MatrixXd column(residuals.rows(), 1);
    for (Index i = 0; i < column.rows(); ++i)
      column(i) = problem.observations[i].coordinate == coordinate ? 1 : 0;
    remove_starts(slopes, column);
    const MatrixXd part = new_part(column);
    if (const double gain = inner_products(part, residuals).squaredNorm(); gain > most) {
      const double zero = -inner_products(part, residuals)(0) / inner_products(part, column)(0);
      const Structure& structure = problem.guess.system->structure();
      std::vector<Unknown> unknowns(problem.unknowns.begin(), problem.unknowns.end());
      unknowns.push_back(offset_unknown(coordinate, structure));
      best = {offset_remedy(problem, coordinate, zero), unknowns, gain};
      most = 1.1 * gain;
    }
  }
  return best;
}

}  // namespace pendula
