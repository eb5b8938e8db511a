#include "fit/errors/uncertainty.hpp"

#include <algorithm>
#include <cmath>

#include "fit/linear_algebra.hpp"

namespace pendula {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

Uncertainty::Uncertainty(const Shooting& best, const Shooting& short_pieces, const std::vector<double>& noise)
    : slopes_(best.slopes()) {
  const Index count = best.x.size();
  const MatrixXd calm = short_pieces.slopes().by_unknowns;
  const auto [values, directions] = eigensystem_of(inner_products(calm, calm));
  // Differences give the slopes to about 1e-8 rad each.
  const Index open =
      count == 0
          ? 0
          : (values.array() < 1e-14 * static_cast<double>(calm.rows()) + 1e-13 * values.maxCoeff()).count();
  free_ = directions.leftCols(open);
  const MatrixXd known = directions.rightCols(count - open);
  const MatrixXd by_known = product(slopes_.by_unknowns, known);
  unknown_weights_ = product(least_squares_weights(by_known), known.transpose());
  start_weights_ = product(unknown_weights_, slopes_.start_by_unknowns.transpose());
  start_weights_.topRows(slopes_.by_starts[0].rows()) += least_squares_weights(slopes_.by_starts[0]);
  bars_.emplace(best, slopes_, orthonormal(by_known, 1e-12), noise);
}

std::vector<std::vector<std::size_t>> Uncertainty::tied_sets() const {
  const MatrixXd projector = product(free_, free_.transpose());
  std::vector<std::vector<std::size_t>> sets;
  std::vector<bool> placed(projector.rows());
  for (Index first = 0; first < projector.rows(); ++first) {
    if (placed[first] || projector(first, first) < 1e-5) continue;
    std::vector<std::size_t>& set = sets.emplace_back(1, first);
    placed[first] = true;
    for (std::size_t known = 0; known < set.size(); ++known) {
      for (Index other = 0; other < projector.rows(); ++other) {
        if (placed[other] || projector(other, other) < 1e-5 ||
            std::abs(projector(static_cast<Index>(set[known]), other)) < 1e-4)
          continue;
        set.push_back(other);
        placed[other] = true;
      }
    }
    std::ranges::sort(set);
  }
  return sets;
}

double Uncertainty::correlation(std::size_t a, std::size_t b) const {
  return unknown_weights_.col(static_cast<Index>(a))
      .normalized()
      .dot(unknown_weights_.col(static_cast<Index>(b)).normalized());
}

std::optional<ErrorBars::Error> Uncertainty::of(const VectorXd& gradient) const {
  if (inner_products(free_, gradient).squaredNorm() >= 1e-5 * gradient.squaredNorm()) return std::nullopt;
  return bars_.value().of(product(unknown_weights_, gradient));
}

VectorXd Uncertainty::response_to(const VectorXd& change) const {
  return -inner_products(unknown_weights_, change);
}

ErrorBars::Error Uncertainty::of_start(std::size_t index) const {
  return bars_.value().of(start_weights_.col(static_cast<Index>(index)));
}

}  // namespace pendula
