#pragma once

#include <Eigen/Core>

#include "physics/chain.hpp"

namespace pendula {

/// The equations of motion, M(θ) θ'' = -C - G + Q, derived in docs/physics.md:
///   M_ij = A_ij cos(θi - θj),  C_i = Σ_j A_ij sin(θi - θj) ωj²,  G_i = B_i ((g + a_y) sin θi + a_x cos θi).
/// Scalar is a double, SIMD lanes or a term of a Taylor series. Eigen only stores the numbers: its
/// expressions would reorder the sums, and the order of every operation here is part of a scene's motion.
template <class Scalar, int Links = Eigen::Dynamic>
class Model {
 public:
  using Vector = Eigen::Matrix<Scalar, Links, 1>;
  using Matrix = Eigen::Matrix<Scalar, Links, Links>;

  explicit Model(const Chain& chain)
      : gravity_(chain.gravity),
        damping_(chain.damping),
        driven_(chain.driven()),
        damped_(chain.damping != 0) {
    const auto n = static_cast<Eigen::Index>(chain.links());
    inertia_.resize(n, n);
    mass_.resize(n, n);
    moment_.resize(n);
    spin_.resize(n);
    const bool rod = chain.kind == LinkKind::rod;
    Scalar beyond(0.0);
    for (Eigen::Index i = n - 1; i >= 0; --i) {
      const Scalar length(chain.lengths[i]);
      const Scalar mass(chain.masses[i]);
      moment_[i] = length * (beyond + (rod ? mass / Scalar(2.0) : mass));
      inertia_(i, i) = length * (length * (beyond + (rod ? mass / Scalar(3.0) : mass)));
      for (Eigen::Index j = 0; j < i; ++j) inertia_(i, j) = Scalar(chain.lengths[j]) * moment_[i];
      beyond = beyond + mass;
    }
  }

  [[nodiscard]] Eigen::Index links() const { return moment_.size(); }
  /// A: the lower triangle of M when all links are in line.
  [[nodiscard]] const Matrix& inertia() const { return inertia_; }
  /// B: each link's length times the mass that it lifts.
  [[nodiscard]] const Vector& moment() const { return moment_; }

  /// Sets `force` to -C - G + Q, and returns M, of which only the lower triangle is filled.
  const Matrix& assemble(const Vector& sin, const Vector& cos, const Vector& omega,
                         const Forcing<Scalar>& forcing, Vector& force) {
    for (Eigen::Index i = 0; i < links(); ++i) {
      spin_[i] = omega[i] * omega[i];
      force[i] = driven_ ? -moment_[i] * ((gravity_ + forcing.pivot_ay) * sin[i] + forcing.pivot_ax * cos[i])
                         : (-moment_[i] * gravity_) * sin[i];
    }
    if (driven_) force[0] = force[0] + forcing.torque;
    for (Eigen::Index j = 0; j < links(); ++j) {
      mass_(j, j) = inertia_(j, j);
      for (Eigen::Index i = j + 1; i < links(); ++i) {
        mass_(i, j) = inertia_(i, j) * (cos[i] * cos[j] + sin[i] * sin[j]);
        const Scalar coupling = inertia_(i, j) * (sin[i] * cos[j] - cos[i] * sin[j]);
        force[i] = force[i] - coupling * spin_[j];
        force[j] = force[j] + coupling * spin_[i];
      }
    }
    return mass_;
  }

  /// Sets `alpha` to θ'', given the sines and cosines of the angles.
  void accelerations(const Vector& sin, const Vector& cos, const Vector& omega,
                     const Forcing<Scalar>& forcing, Vector& alpha) {
    assemble(sin, cos, omega, forcing, alpha);
    solve(alpha);
    if (!damped_) return;
    // Drag in proportion to mass is Q = -damping M ω, which needs no solve.
    for (Eigen::Index i = 0; i < links(); ++i) alpha[i] = alpha[i] - damping_ * omega[i];
  }

 private:
  /// x = M⁻¹ x by LDLᵀ in place. M is positive definite, so it needs no pivoting.
  void solve(Vector& x) {
    for (Eigen::Index j = 0; j < links(); ++j) {
      const Scalar inverse = Scalar(1.0) / mass_(j, j);
      for (Eigen::Index k = j + 1; k < links(); ++k) {
        const Scalar factor = mass_(k, j) * inverse;
        for (Eigen::Index i = k; i < links(); ++i) mass_(i, k) = mass_(i, k) - mass_(i, j) * factor;
        x[k] = x[k] - factor * x[j];
        mass_(k, j) = factor;
      }
      x[j] = x[j] * inverse;
    }
    for (Eigen::Index j = links() - 2; j >= 0; --j) {
      for (Eigen::Index k = j + 1; k < links(); ++k) x[j] = x[j] - mass_(k, j) * x[k];
    }
  }

  Matrix inertia_;
  Vector moment_;
  Scalar gravity_;
  Scalar damping_;
  Matrix mass_;
  Vector spin_;
  bool driven_;
  bool damped_;
};

}  // namespace pendula
