#include "fit/errors/error_bars.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "fit/linear_algebra.hpp"

namespace pendula {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

/// Its correlation over a time d is e^-x, or if it is smooth (1 + x) e^-x, with x = d / span.
struct Wander {
  /// As a share of the whole time.
  double span;
  bool smooth;
};

/// A random walk, a wander that soon forgets, and a smooth drift.
constexpr std::array<Wander, 3> wanders{{{3, false}, {0.5, false}, {0.25, true}}};
constexpr Index most_neighbours = 32;
/// Before the residuals are seen: the chance that the level noise is white, and that nothing wanders.
constexpr double chance_of_white = 0.5;
constexpr double chance_of_no_wander = 0.6;

/// The covariances of the sums that these weights make of a wander.
MatrixXd covariance_under(const Wander& wander, const MatrixXd& weights, const VectorXd& shares,
                          const MatrixXd& phase) {
  const Index rows = weights.rows();
  VectorXd gaps = VectorXd::Zero(rows);
  gaps.tail(rows - 1) = (shares.tail(rows - 1) - shares.head(rows - 1)) / wander.span;
  const VectorXd decays = (-gaps).array().exp();
  // The covariance of each observation with those up to it, in one pass.
  MatrixXd earlier = MatrixXd::Zero(rows, weights.cols());
  for (Index j = 0; j < weights.cols(); ++j) {
    for (Index part = 0; part < phase.cols(); ++part) {
      double level = 0;
      double slope = 0;
      for (Index i = 0; i < rows; ++i) {
        const double own = weights(i, j) * phase(i, part);
        slope = decays[i] * (slope + gaps[i] * level);
        level = decays[i] * level + own;
        earlier(i, j) += phase(i, part) * (level - own / 2 + (wander.smooth ? slope : 0));
      }
    }
  }
  const MatrixXd half = inner_products(weights, earlier);
  return half + half.transpose();
}

struct Choice {
  double value;
  double chance;
};

/// `usual` with its chance, and the rest shared among steps from `first` to `last`, of which the larger are a
/// little less likely.
std::vector<Choice> choices(Choice usual, double first, double last, double factor, double falloff) {
  std::vector<Choice> all;
  double sum = 0;
  for (int i = 0; first * std::pow(factor, i) <= last; ++i)
    sum += all.emplace_back(Choice{first * std::pow(factor, i), std::pow(factor, -falloff * i)}).chance;
  for (Choice& choice : all) choice.chance *= (1 - usual.chance) / sum;
  all.push_back(usual);
  return all;
}

/// The standard deviation of the normal distribution that has as much within 1.5 of them as this mix of
/// normal distributions has. Its own variance would rest on the unlikeliest of them.
double spread_of(const std::vector<Choice>& variances) {
  constexpr double reach = 1.5 / std::numbers::sqrt2;
  double low = 1e-6;
  double high = 1e9;
  while (high > 1.002 * low) {
    const double spread = std::sqrt(low * high);
    double surplus = 0;
    for (const auto& [variance, chance] : variances)
      surplus += chance * (std::erf(reach * spread / std::sqrt(variance)) - std::erf(reach));
    (surplus < 0 ? low : high) = spread;
  }
  return high;
}

}  // namespace

void remove_starts(const Shooting::Slopes& slopes, MatrixXd& columns) {
  for (Index first = 0; const MatrixXd& by_start : slopes.by_starts) {
    const MatrixXd basis = orthonormal(by_start, 1e-12);
    auto own = columns.middleRows(first, by_start.rows());
    own -= product(basis, inner_products(basis, own));
    first += by_start.rows();
  }
}

ErrorBars::ErrorBars(const Shooting& solution, const Shooting::Slopes& slopes, MatrixXd fitted,
                     const std::vector<double>& noise)
    : solution_(solution), slopes_(slopes), fitted_(std::move(fitted)), phase_(solution.rates()) {
  const std::span<const Observation> observations = solution.problem().observations;
  const std::vector<double> scatters = solution.scatter_of_coordinates();
  const Index rows = std::ssize(observations);
  MatrixXd squares = MatrixXd::Constant(std::ssize(noise), 2, 1e-200);
  for (Index i = 0; i < rows; ++i)
    squares.row(static_cast<Index>(observations[i].coordinate)) += phase_.row(i).cwiseAbs2();
  shares_ = scatter_ = noise_ = VectorXd::Zero(rows);
  for (Index i = 0; i < rows; ++i) {
    const std::size_t coordinate = observations[i].coordinate;
    shares_[i] = observations[i].time / observations.back().time;
    scatter_[i] = std::max(scatters[coordinate], 1e-15);
    noise_[i] = noise[coordinate];
    for (Index part = 0; part < 2; ++part)
      phase_(i, part) /= std::sqrt(squares(static_cast<Index>(coordinate), part));
    phase_.row(i).normalize();
  }
}

/// Orthonormal, for residuals that are divided by their scatter.
MatrixXd ErrorBars::neighbours_of(const VectorXd& weights) const {
  const Index rows = weights.size();
  MatrixXd all(rows, std::clamp<Index>(rows / 5, 1, most_neighbours));
  const double total = weights.squaredNorm();
  double passed = 0;
  for (Index i = 0; i < rows; ++i) {
    // The cosines turn faster where the weights are large.
    passed += weights[i] * weights[i] / total;
    for (Index k = 0; k < all.cols(); ++k)
      all(i, k) =
          weights[i] * std::cos(std::numbers::pi * static_cast<double>(k + 1) * (passed + shares_[i]) / 2);
  }
  remove_starts(slopes_, all);
  all -= product(fitted_, inner_products(fitted_, all));
  return orthonormal(scatter_.asDiagonal() * all, 0.03);
}

ErrorBars::Error ErrorBars::of(const VectorXd& weights) const {
  const double white = weights.cwiseProduct(scatter_).norm();
  const double from_noise = weights.cwiseProduct(noise_).norm();
  const MatrixXd neighbours = white > 0 ? neighbours_of(weights) : MatrixXd();
  const Index count = neighbours.cols();
  if (count == 0) return {white};
  const MatrixXd sums = inner_products(neighbours, solution_.residuals().cwiseQuotient(scatter_));
  MatrixXd with_own(weights.size(), count + 1);
  with_own << neighbours, weights.cwiseProduct(scatter_) / white;

  // Variances are in units of the residuals' own. The level is never below the data's noise.
  const std::vector<Choice> levels =
      choices({1, chance_of_white}, std::clamp(std::pow(from_noise / white, 2), 1e-6, 1.0), 1e4,
              std::numbers::sqrt2, 0.1);
  const std::vector<Choice> strengths =
      choices({0, chance_of_no_wander}, 1, 1e10, 2 * std::numbers::sqrt2, 0.15);
  std::vector<Choice> variances;
  double best = -INFINITY;
  for (const Wander& wander : wanders) {
    const MatrixXd covariance = covariance_under(wander, with_own, shares_, phase_);
    const auto [values, vectors] = eigensystem_of(covariance.topLeftCorner(count, count));
    const double largest = std::max(values.maxCoeff(), 1e-200);
    const VectorXd squares = inner_products(vectors, sums).cwiseAbs2();
    for (const Choice& strength : strengths) {
      const VectorXd spreads = (values.cwiseMax(0.0) * (strength.value / largest)).array() + 1;
      const double misfit = squares.cwiseQuotient(spreads).sum();
      const double breadth = spreads.array().log().sum();
      for (const Choice& level : levels) {
        const double log_chance =
            std::log(level.chance * strength.chance / wanders.size()) -
            (misfit / level.value + breadth + static_cast<double>(count) * std::log(level.value)) / 2;
        variances.push_back(
            {level.value * (1 + strength.value * covariance(count, count) / largest), log_chance});
        best = std::max(best, log_chance);
      }
    }
  }
  std::erase_if(variances, [&](const Choice& one) { return one.chance < best - 14; });
  double total = 0;
  for (Choice& one : variances) total += one.chance = std::exp(one.chance - best);
  return {white * spread_of(variances), best + std::log(total) + sums.squaredNorm() / 2};
}

}  // namespace pendula
