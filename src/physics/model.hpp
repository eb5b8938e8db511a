#pragma once

#include <Eigen/Core>

#include "physics/chain.hpp"

namespace pendula {

/// The equations of motion, M(θ) θ'' = -C - G + Q, derived in docs/physics.md:
///   M_ij = A_ij cos(θi - θj),  C_i = Σ_j A_ij sin(θi - θj) ωj²,  G_i = B_i (g_down sin θi + g_left cos θi).
/// Scalar is a double, SIMD lanes or a term of a Taylor series. Eigen only stores the numbers: its
/// expressions would reorder the sums, and the order of every operation here is part of a scene's motion.
template <class Scalar, int Links = Eigen::Dynamic>
class Model {
 public:
  using Vector = Eigen::Matrix<Scalar, Links, 1>;
  using Matrix = Eigen::Matrix<Scalar, Links, Links>;

  explicit Model(const Chain& chain)
      : forces_(chain.forces),
        gravity_(chain.forces.field(0).down),
        plain_field_(!chain.driven() && chain.forces.field(0).left == 0) {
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
  template <class Wave>
  const Matrix& assemble(const Vector& sin, const Vector& cos, const Vector& omega, const Waves<Wave>& waves,
                         Vector& force) {
    for (Eigen::Index i = 0; i < links(); ++i) spin_[i] = omega[i] * omega[i];
    if (plain_field_) {
      for (Eigen::Index i = 0; i < links(); ++i) force[i] = (-moment_[i] * gravity_) * sin[i];
    } else {
      Field<Scalar> field{Scalar(0.0), Scalar(0.0)};
      add_terms<Stage::effective_gravity>(waves, field);
      for (Eigen::Index i = 0; i < links(); ++i)
        force[i] = -moment_[i] * (field.down * sin[i] + field.left * cos[i]);
    }
    const Pose<Vector> pose{sin, cos, omega};
    add_terms<Stage::generalised_forces>(waves, pose, force);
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
  template <class Wave>
  void accelerations(const Vector& sin, const Vector& cos, const Vector& omega, const Waves<Wave>& waves,
                     Vector& alpha) {
    assemble(sin, cos, omega, waves, alpha);
    solve(alpha);
    const Pose<Vector> pose{sin, cos, omega};
    add_terms<Stage::accelerations>(waves, pose, alpha);
  }

 private:
  template <Stage At, class Wave, class... Arguments>
  void add_terms(const Waves<Wave>& waves, Arguments&... arguments) const {
    forces_.for_each([&]<class F>(const F& force, std::size_t index) {
      if constexpr (F::stage == At) {
        if (force.acts()) force.add_term(Scalar(waves[index]), arguments...);
      }
    });
  }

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
  Forces forces_;
  Scalar gravity_;
  /// Gravity is steady and straight down, which saves a product.
  bool plain_field_;
  Matrix mass_;
  Vector spin_;
};

}  // namespace pendula
