#include "fit/uncertainty.hpp"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>

namespace pendula {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

/// For each observation, the variance of its link's residuals. Where neighbours err alike, as they do when
/// the model is not the whole truth, that is multiplied by how many of them count as one.
VectorXd variances(const Shooting& best, std::span<const Observation> observations, std::size_t links) {
  const VectorXd& residuals = best.residuals();
  const double allowance = best.scatter() * best.scatter() * static_cast<double>(residuals.size()) /
                           std::max(residuals.squaredNorm(), 1e-300);
  std::vector<double> of_links(links);
  for (std::size_t link = 0; link < links; ++link) {
    std::vector<double> own;
    for (Index i = 0; i < residuals.size(); ++i) {
      if (observations[i].link == link) own.push_back(residuals[i]);
    }
    const Eigen::Map<const VectorXd> all(own.data(), std::ssize(own));
    const auto count = static_cast<double>(own.size());
    double sum = all.squaredNorm();
    for (Index lag = 1; lag < all.size() / 2; ++lag) {
      const double product = all.head(all.size() - lag).dot(all.tail(all.size() - lag));
      if (product <= 2 / std::sqrt(count) * all.squaredNorm()) break;
      sum += 2 * product;
    }
    of_links[link] = allowance * sum / count;
  }
  VectorXd each(residuals.size());
  for (Index i = 0; i < each.size(); ++i) each[i] = of_links[observations[i].link];
  return each;
}

/// Of least squares with these slopes, for residuals of these variances.
MatrixXd covariance_of(const MatrixXd& slopes, const VectorXd& variance) {
  if (slopes.cols() == 0) return {};
  const Eigen::SelfAdjointEigenSolver<MatrixXd> normal(slopes.transpose().lazyProduct(slopes));
  const MatrixXd inverse =
      (normal.eigenvectors() * normal.eigenvalues().cwiseMax(1e-300).cwiseInverse().asDiagonal())
          .lazyProduct(normal.eigenvectors().transpose());
  const MatrixXd gains = variance.head(slopes.rows()).cwiseSqrt().asDiagonal() * slopes.lazyProduct(inverse);
  return gains.transpose().lazyProduct(gains);
}

std::vector<std::vector<std::size_t>> tied_sets(const MatrixXd& free_ways) {
  const MatrixXd projector = free_ways.lazyProduct(free_ways.transpose());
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

/// The directions in which a change does nothing come first. Returns how many they are.
Index sort_directions(const MatrixXd& slopes, MatrixXd& directions) {
  const Eigen::SelfAdjointEigenSolver<MatrixXd> normal(slopes.transpose().lazyProduct(slopes));
  directions = normal.eigenvectors();
  // Differences give the slopes to about 1e-8 rad each.
  return (normal.eigenvalues().array() <
          1e-14 * static_cast<double>(slopes.rows()) + 1e-13 * normal.eigenvalues().maxCoeff())
      .count();
}

}  // namespace

Uncertainty uncertainty_of(const Shooting& best, const Shooting& short_pieces,
                           std::span<const Observation> observations, std::size_t links) {
  const Shooting::Slopes slopes = best.slopes();
  const VectorXd variance = variances(best, observations, links);
  const Index count = best.x.size();
  Uncertainty found;
  MatrixXd of_start = covariance_of(slopes.by_start, variance);
  if (count > 0) {
    MatrixXd directions;
    const Index open = sort_directions(short_pieces.slopes().by_unknowns, directions);
    found.tied = tied_sets(directions.leftCols(open));
    const MatrixXd known = directions.rightCols(count - open);
    const MatrixXd covariance =
        known.lazyProduct(covariance_of(slopes.by_unknowns.lazyProduct(known), variance))
            .eval()
            .lazyProduct(known.transpose());
    of_start += slopes.start_by_unknowns.lazyProduct(covariance)
                    .eval()
                    .lazyProduct(slopes.start_by_unknowns.transpose());
    const auto is_tied = [&](Index i) {
      return std::ranges::any_of(found.tied, [&](const auto& set) { return std::ranges::count(set, i) > 0; });
    };
    for (Index i = 0; i < count; ++i) {
      found.unknowns.push_back(std::sqrt(covariance(i, i)));
      for (Index j = 0; j < i; ++j) {
        if (!is_tied(i) && !is_tied(j) &&
            std::abs(covariance(i, j)) > 0.995 * found.unknowns[i] * found.unknowns[j])
          found.alike.push_back({static_cast<std::size_t>(j), static_cast<std::size_t>(i)});
      }
    }
  }
  for (Index i = 0; i < of_start.rows(); ++i) found.start.push_back(std::sqrt(of_start(i, i)));
  return found;
}

}  // namespace pendula
