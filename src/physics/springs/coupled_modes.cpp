#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>

#include "physics/chain/integrate.hpp"
#include "physics/chain/modes.hpp"
#include "physics/springs/coupling.hpp"

namespace pendula {

// Springs need not be slack when the chains hang straight, so the rest is found first, by Newton's method.
std::vector<NormalMode> normal_modes(Coupling coupling) {
  for (Coupling::Part& part : coupling.parts) part.chain.forces = Forces(part.chain.gravity());
  const auto n = static_cast<Eigen::Index>(coupling.links());
  const Accelerator accelerate = accelerator(coupling);
  State rest(2 * n);
  const auto times_mass = [&](const State& state) {
    Eigen::VectorXd all(n);
    for (const Coupling::Part& part : coupling.parts)
      std::ranges::copy(momenta(part.chain, coupling.share_of(part, state)), all.data() + part.first);
    return all;
  };
  const auto torques = [&](Eigen::Index link, double turn) {
    State still = rest;
    still[link] += turn;
    State pushed = still;
    accelerate(still.data(), 0, &pushed[n]);
    return times_mass(pushed);
  };
  Eigen::GeneralizedSelfAdjointEigenSolver<Eigen::MatrixXd> solver;
  for (int round = 0; round < 200; ++round) {
    Eigen::MatrixXd mass(n, n);
    Eigen::MatrixXd stiffness(n, n);
    for (Eigen::Index j = 0; j < n; ++j) {
      State turning = rest;
      turning[n + j] = 1;
      mass.col(j) = times_mass(turning);
      stiffness.col(j) = (torques(j, -1e-5) - torques(j, 1e-5)) / 2e-5;
    }
    solver.compute(stiffness, mass);
    // With the sizes of the eigenvalues, a step always goes downhill.
    const Eigen::VectorXd force = torques(0, 0);
    Eigen::VectorXd move = Eigen::VectorXd::Zero(n);
    for (Eigen::Index k = 0; k < n; ++k)
      move += solver.eigenvectors().col(k) *
              (solver.eigenvectors().col(k).dot(force) / (std::abs(solver.eigenvalues()[k]) + 1e-9));
    if (!(move.norm() > 1e-12)) break;
    for (Eigen::Index j = 0; j < n; ++j) rest[j] += move[j] / std::max(1.0, 5 * move.norm());
  }
  std::vector<NormalMode> modes;
  for (Eigen::Index k = 0; k < n; ++k)
    modes.push_back({solver.eigenvalues()[k] > 1e-9 ? std::sqrt(solver.eigenvalues()[k]) : 0,
                     with_largest_one({solver.eigenvectors().col(k).data(), coupling.links()})});
  return modes;
}

}  // namespace pendula
