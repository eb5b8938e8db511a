#include "physics/modes.hpp"

#include <Eigen/Eigenvalues>
#include <cmath>

#include "physics/model.hpp"

namespace pendula {

std::vector<NormalMode> normal_modes(const Chain& chain) {
  // For small angles A θ'' = -K θ with K = g diag(B), so K^(-1/2) A K^(-1/2) has the eigenvalues 1/ω².
  const Model<double> model(chain);
  const Eigen::Index n = model.links();
  const Eigen::VectorXd softness = (chain.gravity * model.moment()).cwiseSqrt().cwiseInverse();
  Eigen::MatrixXd scaled = Eigen::MatrixXd::Zero(n, n);
  for (Eigen::Index i = 0; i < n; ++i) {
    for (Eigen::Index j = 0; j <= i; ++j) scaled(i, j) = softness[i] * model.inertia()(i, j) * softness[j];
  }
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(scaled);
  std::vector<NormalMode> modes;
  for (Eigen::Index k = n - 1; k >= 0; --k) {
    Eigen::VectorXd shape = softness.cwiseProduct(solver.eigenvectors().col(k));
    Eigen::Index largest = 0;
    shape.cwiseAbs().maxCoeff(&largest);
    shape /= shape[largest];
    modes.push_back({1 / std::sqrt(solver.eigenvalues()[k]), {shape.data(), shape.data() + n}});
  }
  return modes;
}

}  // namespace pendula
