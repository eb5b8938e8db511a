#include "physics/modes.hpp"

#include <Eigen/Eigenvalues>
#include <cmath>

#include "physics/model.hpp"

namespace pendula {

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
    Eigen::VectorXd shape = softness.cwiseProduct(solver.eigenvectors().col(k));
    Eigen::Index largest = 0;
    shape.cwiseAbs().maxCoeff(&largest);
    shape /= shape[largest];
    modes.push_back(
        {chain.gravity() > 0 ? 1 / std::sqrt(solver.eigenvalues()[k]) : 0, {shape.data(), shape.data() + n}});
  }
  return modes;
}

std::vector<double> mode_angles(const Chain& chain, std::size_t mode, double amplitude) {
  std::vector<double> angles = normal_modes(chain).at(mode).shape;
  // The last digits depend on Eigen's version, and a motion must not.
  for (double& angle : angles) angle = amplitude * (std::round(angle * 0x1p30) * 0x1p-30);
  return angles;
}

double typical_rate(const Chain& chain, const State& start) {
  if (chain.gravity() > 0) return std::sqrt(chain.gravity() / chain.reach());
  double rate = chain.forces.fastest_frequency();
  for (const double omega : start.omega) rate = std::max(rate, std::abs(omega));
  return rate > 0 ? rate : 1;
}

}  // namespace pendula
