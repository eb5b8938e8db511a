#include "physics/chain/modes.hpp"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>

#include "physics/chain/model.hpp"

namespace pendula {

std::vector<double> with_largest_one(std::span<const double> shape) {
  const double largest = *std::ranges::max_element(shape, {}, [](double one) { return std::abs(one); });
  std::vector<double> scaled(shape.begin(), shape.end());
  for (double& one : scaled) one /= largest;
  return scaled;
}

std::vector<NormalMode> normal_modes(const Chain& chain) {
  // For small angles A θ'' = -K θ with K = g diag(B), so K^(-1/2) A K^(-1/2) has the eigenvalues 1/ω².
  const Model<double> model(chain);
  const Eigen::Index n = model.links();
  const Eigen::VectorXd softness =
      ((chain.gravity() > 0 ? chain.gravity() : 1) * model.moment()).cwiseSqrt().cwiseInverse();
  Eigen::MatrixXd scaled = Eigen::MatrixXd::Zero(n, n);
  for (Eigen::Index i = 0; i < n; ++i) {
    for (Eigen::Index j = 0; j <= i; ++j) scaled(i, j) = softness[i] * model.inertia()(i, j) * softness[j];
  }
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(scaled);
  std::vector<NormalMode> modes;
  for (Eigen::Index k = n - 1; k >= 0; --k) {
    const Eigen::VectorXd shape = softness.cwiseProduct(solver.eigenvectors().col(k));
    modes.push_back({chain.gravity() > 0 ? 1 / std::sqrt(solver.eigenvalues()[k]) : 0,
                     with_largest_one({shape.data(), chain.links()})});
  }
  return modes;
}

}  // namespace pendula
