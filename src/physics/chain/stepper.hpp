#pragma once

#include <algorithm>
#include <cmath>
#include <type_traits>
#include <utility>

#include "expressions/trig.hpp"
#include "physics/chain/model.hpp"

namespace pendula {

/// Fixed steps of the model, on doubles or on lanes of them.
template <class Scalar, int Links, class Equations = Model<Scalar, Links>>
class Stepper {
 public:
  using Vector = typename Model<Scalar, Links>::Vector;

  Vector theta;
  Vector omega;

  /// The model is made from `subject` and `more`.
  template <class Subject, class... More>
  Stepper(const Subject& subject, Scheme scheme, const More&... more)
      : model_(subject, more...), scheme_(scheme), driven_(subject.driven()) {
    for (Vector* v : {&theta, &omega, &sin_, &cos_, &stage_sin_, &stage_cos_, &stage_omega_, &alpha_,
                      &omega_sum_, &alpha_sum_}) {
      v->resize(model_.links());
    }
  }

  [[nodiscard]] Eigen::Index links() const { return model_.links(); }

  /// Takes step number `index`.
  [[gnu::flatten]] void step(std::int64_t index) {
    const auto start = static_cast<double>(index);
    for (Eigen::Index i = 0; i < links(); ++i) {
      const SinCos<Scalar> both = model_.linear() ? SinCos<Scalar>{theta[i], Scalar(1.0)} : sin_cos(theta[i]);
      sin_[i] = both.sin;
      cos_[i] = both.cos;
    }
    drive_to(start);
    model_.accelerations(sin_, cos_, omega, alpha_);
    if (scheme_.method == Method::rk4) {
      finish_rk4(start);
    } else {
      finish_euler();
    }
  }

  /// What the last RK4 step added to one angle and to its rate, before the sums were rounded.
  [[nodiscard]] std::pair<Scalar, Scalar> increments(Eigen::Index i) const {
    const Scalar sixth(scheme_.step / 6);
    return {sixth * omega_sum_[i], sixth * alpha_sum_[i]};
  }

 private:
  /// One step ends at the time at which the next starts, so that is computed once.
  void drive_to(double steps) {
    if (driven_ && std::exchange(driven_to_, steps) != steps) set_time(model_, steps * scheme_.step);
  }

  /// The classical Runge-Kutta method, from the first stage's accelerations.
  void finish_rk4(double start) {
    const double h = scheme_.step;
    for (Eigen::Index i = 0; i < links(); ++i) {
      stage_omega_[i] = omega_sum_[i] = omega[i];
      alpha_sum_[i] = alpha_[i];
    }
    drive_to(start + 0.5);
    stage<true>(Scalar(h / 2));
    stage<true>(Scalar(h / 2));
    drive_to(start + 1);
    stage<false>(Scalar(h));
    for (Eigen::Index i = 0; i < links(); ++i) {
      const auto [turn, gain] = increments(i);
      theta[i] = theta[i] + turn;
      omega[i] = omega[i] + gain;
    }
  }

  /// Evaluates the model `lead` seconds along the last stage's slopes, and adds the new slopes to the sums.
  template <bool CountsTwice>
  void stage(const Scalar& lead) {
    for (Eigen::Index i = 0; i < links(); ++i) {
      const Scalar delta = lead * stage_omega_[i];
      stage_omega_[i] = omega[i] + lead * alpha_[i];
      if (model_.linear()) {
        stage_sin_[i] = sin_[i] + delta;
        stage_cos_[i] = cos_[i];
        continue;
      }

      // Turning the step's sine and cosine through the small angle δ is cheaper than computing new ones.
      // Cutting the series at δ⁶/6! costs O(step⁶), two orders below RK4's own error.
      const Scalar d2 = delta * delta;
      const Scalar sin_delta = delta + (delta * d2) * (Scalar(-1.0 / 6) + d2 * Scalar(1.0 / 120));
      const Scalar cos_delta = Scalar(1.0) + d2 * (Scalar(-0.5) + d2 * Scalar(1.0 / 24));
      stage_sin_[i] = sin_[i] * cos_delta + cos_[i] * sin_delta;
      stage_cos_[i] = cos_[i] * cos_delta - sin_[i] * sin_delta;
    }
    model_.accelerations(stage_sin_, stage_cos_, stage_omega_, alpha_);
    for (Eigen::Index i = 0; i < links(); ++i) {
      omega_sum_[i] = omega_sum_[i] + (CountsTwice ? stage_omega_[i] + stage_omega_[i] : stage_omega_[i]);
      alpha_sum_[i] = alpha_sum_[i] + (CountsTwice ? alpha_[i] + alpha_[i] : alpha_[i]);
    }
  }

  /// Explicit Euler moves the angles at the old rates, and the semi-implicit kind at the new ones.
  void finish_euler() {
    const Scalar h(scheme_.step);
    for (Eigen::Index i = 0; i < links(); ++i) {
      const Scalar faster = omega[i] + h * alpha_[i];
      theta[i] = theta[i] + h * (scheme_.method == Method::euler ? omega[i] : faster);
      omega[i] = faster;
    }
  }

  Equations model_;
  Vector sin_, cos_, stage_sin_, stage_cos_, stage_omega_, alpha_, omega_sum_, alpha_sum_;
  Scheme scheme_;
  bool driven_;
  double driven_to_ = NAN;
};

template <class Steps>
void take_steps(Steps stepper, StepRange steps, double* state, double* history) {
  const Eigen::Index n = stepper.links();
  const auto store = [&](double* to) {
    return std::copy_n(stepper.omega.data(), n, std::copy_n(stepper.theta.data(), n, to));
  };
  std::copy_n(state, n, stepper.theta.data());
  std::copy_n(state + n, n, stepper.omega.data());
  for (std::int64_t k = 0; k < steps.count; ++k) {
    stepper.step(steps.first + k);
    if (history != nullptr) history = store(history);
  }
  store(state);
}

/// With Kahan's summation.
template <class Steps>
void take_compensated_steps(Steps stepper, StepRange steps, double* state, double* lost) {
  const auto add = [&](Eigen::Index i, double increment) {
    const double wanted = increment + lost[i];
    const double sum = state[i] + wanted;
    lost[i] = wanted - (sum - state[i]);
    state[i] = sum;
  };
  const Eigen::Index n = stepper.links();
  for (std::int64_t k = 0; k < steps.count; ++k) {
    std::copy_n(state, n, stepper.theta.data());
    std::copy_n(state + n, n, stepper.omega.data());
    stepper.step(steps.first + k);
    for (Eigen::Index i = 0; i < n; ++i) {
      add(i, stepper.increments(i).first);
      add(n + i, stepper.increments(i).second);
    }
  }
}

/// An Accelerator.
template <class Equations>
class ModelAccelerator {
 public:
  template <class Subject>
  explicit ModelAccelerator(const Subject& subject) : model_(subject) {}

  void operator()(const double* state, double time, double* alpha) {
    const Eigen::Index n = model_.links();
    for (Eigen::Index i = 0; i < n; ++i) {
      const SinCos<double> both = model_.linear() ? SinCos<double>{state[i], 1} : sin_cos(state[i]);
      sin_[i] = both.sin;
      cos_[i] = both.cos;
      omega_[i] = state[n + i];
    }
    set_time(model_, time);
    model_.accelerations(sin_, cos_, omega_, alpha_);
    std::copy_n(alpha_.data(), n, alpha);
  }

 private:
  Equations model_;
  Eigen::VectorXd sin_ = Eigen::VectorXd::Zero(model_.links()), cos_ = sin_, omega_ = sin_, alpha_ = sin_;
};

/// Calls `body` with the number of links as a constant for the short chains, whose loops then unroll.
template <class Body>
void with_link_count(std::size_t links, const Body& body) {
  switch (links) {
    case 1: return body(std::integral_constant<int, 1>{});
    case 2: return body(std::integral_constant<int, 2>{});
    case 3: return body(std::integral_constant<int, 3>{});
    default: return body(std::integral_constant<int, Eigen::Dynamic>{});
  }
}

}  // namespace pendula
