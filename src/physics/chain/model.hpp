#pragma once

#include <Eigen/Core>
#include <array>
#include <vector>

#include "expressions/trig.hpp"
#include "physics/chain/chain.hpp"

namespace pendula {

/// The equations of motion, M(θ) θ'' = -C - G + Q, derived in docs/reference/physics.md:
///   M_ij = A_ij cos(θi - θj),  C_i = Σ_j A_ij sin(θi - θj) ωj²,  G_i = B_i (g_down sin θi + g_left cos θi).
/// Scalar is a double, SIMD lanes or a term of a Taylor series. Eigen only stores the numbers: its
/// expressions would reorder the sums, and the order of every operation here is part of a scene's motion.
template <class Scalar, int Links = Eigen::Dynamic>
class Model {
 public:
  using Vector = Eigen::Matrix<Scalar, Links, 1>;
  using Matrix = Eigen::Matrix<Scalar, Links, Links>;

  explicit Model(const Chain& chain)
      : Model(chain, [&](const auto& number) { return Scalar(number(chain)); }) {}

  /// For lanes whose chains differ from `chain` in their numbers alone. spread(number) gives a Scalar that
  /// has number(its chain) in each lane.
  template <class Spread>
  Model(const Chain& chain, const Spread& spread)
      : gravity_(spread([](const Chain& own) { return own.forces.field(0).down; })),
        acting_(chain.forces.acting()),
        plain_field_(!chain.driven() && chain.forces.field(0).left == 0),
        linear_(chain.linear()) {
    const auto n = static_cast<Eigen::Index>(chain.links());
    inertia_.resize(n, n);
    mass_.resize(n, n);
    moment_.resize(n);
    spin_.resize(n);
    const auto length_of = [&](Eigen::Index i) {
      return spread([&](const Chain& own) { return own.lengths[i]; });
    };
    const bool rod = chain.kind == LinkKind::rod;
    Scalar beyond(0.0);
    for (Eigen::Index i = n - 1; i >= 0; --i) {
      const Scalar length = length_of(i);
      const Scalar mass = spread([&](const Chain& own) { return own.masses[i]; });
      if (chain.has_bodies()) {
        const Scalar center = spread([&](const Chain& own) { return own.center(i); });
        moment_[i] = length * beyond + mass * center;
        inertia_(i, i) =
            length * (length * beyond) +
            (center * (center * mass) + spread([&](const Chain& own) { return own.inertia(i); }));
      } else {
        moment_[i] = length * (beyond + (rod ? mass / Scalar(2.0) : mass));
        inertia_(i, i) = length * (length * (beyond + (rod ? mass / Scalar(3.0) : mass)));
      }
      for (Eigen::Index j = 0; j < i; ++j) inertia_(i, j) = length_of(j) * moment_[i];
      beyond = beyond + mass;
    }
    gather_forces(chain.forces, spread);
    if (chain.forces.get<QuadraticDrag>().acts()) gather_bodies(spread);
  }

  [[nodiscard]] Eigen::Index links() const { return moment_.size(); }
  /// A: the lower triangle of M when all links are in line.
  [[nodiscard]] const Matrix& inertia() const { return inertia_; }
  /// B: each link's length times the mass that it lifts.
  [[nodiscard]] const Vector& moment() const { return moment_; }

  [[nodiscard]] bool linear() const { return linear_; }

  /// Gives each drive that acts the value wave(its frequency, its phase).
  template <class Wave>
  void set_waves(const Wave& wave) {
    for (std::size_t i = 0; i < Forces::count; ++i) {
      if ((driving_ >> i & 1U) != 0) waves_[i] = wave(frequencies_[i], phases_[i]);
    }
  }

  template <Force Drive>
  [[nodiscard]] Scalar wave_of() const {
    Scalar wave(0.0);
    Forces::for_each_kind([&]<class F>(std::type_identity<F>, std::size_t index) {
      if (std::is_same_v<F, Drive>) wave = waves_[index];
    });
    return wave;
  }

  /// Sets `force` to -C - G + Q, and returns M, of which only the lower triangle is filled.
  const Matrix& assemble(const Vector& sin, const Vector& cos, const Vector& omega, Vector& force) {
    for (Eigen::Index i = 0; i < links(); ++i) spin_[i] = omega[i] * omega[i];
    if (plain_field_) {
      for (Eigen::Index i = 0; i < links(); ++i) force[i] = (-moment_[i] * gravity_) * sin[i];
    } else {
      Field<Scalar> field{Scalar(0.0), Scalar(0.0)};
      add_terms<Stage::effective_gravity>(field);
      for (Eigen::Index i = 0; i < links(); ++i)
        force[i] = -moment_[i] * (field.down * sin[i] + field.left * cos[i]);
    }
    const Pose<Vector> pose{sin, cos, omega, lengths_, centers_, masses_};
    add_terms<Stage::generalised_forces>(pose, force);
    for (Eigen::Index j = 0; j < links(); ++j) {
      mass_(j, j) = inertia_(j, j);
      for (Eigen::Index i = j + 1; i < links(); ++i) {
        if (linear_) {
          mass_(i, j) = inertia_(i, j);
          continue;
        }
        mass_(i, j) = inertia_(i, j) * (cos[i] * cos[j] + sin[i] * sin[j]);
        const Scalar coupling = inertia_(i, j) * (sin[i] * cos[j] - cos[i] * sin[j]);
        force[i] = force[i] - coupling * spin_[j];
        force[j] = force[j] + coupling * spin_[i];
      }
    }
    return mass_;
  }

  /// Turns the force that assemble() gave into θ''.
  void respond(const Vector& sin, const Vector& cos, const Vector& omega, Vector& alpha) {
    solve(alpha);
    const Pose<Vector> pose{sin, cos, omega, lengths_, centers_, masses_};
    add_terms<Stage::accelerations>(pose, alpha);
  }

  /// Sets `alpha` to θ'', given the sines and cosines of the angles. If the model is linear, those are θ
  /// and 1.
  void accelerations(const Vector& sin, const Vector& cos, const Vector& omega, Vector& alpha) {
    assemble(sin, cos, omega, alpha);
    respond(sin, cos, omega, alpha);
  }

 private:
  template <class Spread>
  void gather_forces(const Forces& forces, const Spread& spread) {
    parameters_.reserve(8);
    forces.for_each([&]<class F>(const F& force, std::size_t index) {
      waves_[index] = Scalar(0.0);
      if (!force.acts()) return;
      first_parameter_[index] = parameters_.size();
      for (std::size_t k = 0; k < force.parameters().size(); ++k)
        parameters_.push_back(spread([&](const Chain& own) { return own.forces.get<F>().parameters()[k]; }));
      if constexpr (F::effect == Effect::drives) {
        driving_ |= 1U << index;
        frequencies_[index] = spread([](const Chain& own) { return own.forces.get<F>().frequency(); });
        phases_[index] = spread([](const Chain& own) { return own.forces.get<F>().phase; });
      }
    });
  }

  template <class Spread>
  void gather_bodies(const Spread& spread) {
    for (Vector* all : {&lengths_, &centers_, &masses_}) all->resize(links());
    for (Eigen::Index i = 0; i < links(); ++i) {
      lengths_[i] = spread([&](const Chain& own) { return own.lengths[i]; });
      centers_[i] = spread([&](const Chain& own) { return own.center(i); });
      masses_[i] = spread([&](const Chain& own) { return own.masses[i]; });
    }
  }

  template <Stage At, class... Arguments>
  void add_terms(Arguments&... arguments) const {
    Forces::for_each_kind([&]<class F>(std::type_identity<F>, std::size_t index) {
      if constexpr (F::stage == At) {
        if ((acting_ >> index & 1U) != 0)
          F::add_term(&parameters_[first_parameter_[index]], waves_[index], arguments...);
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
  Vector lengths_{}, centers_{}, masses_{};
  Scalar gravity_;
  std::vector<Scalar> parameters_;
  std::array<std::size_t, Forces::count> first_parameter_{};
  Waves<Scalar> frequencies_{}, phases_{}, waves_{};
  /// A bit for each kind of force.
  unsigned acting_;
  unsigned driving_ = 0;
  /// Gravity is steady and straight down, which saves a product.
  bool plain_field_;
  bool linear_;
  Matrix mass_;
  Vector spin_;
};

/// Brings the drives of a model of doubles or lanes to a time.
template <class Equations>
void set_time(Equations& model, double time) {
  model.set_waves([&]<class Scalar>(const Scalar& frequency, const Scalar& phase) {
    return sin_cos(frequency * Scalar(time) + phase).cos;
  });
}

}  // namespace pendula
