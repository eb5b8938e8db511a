#include "physics/typed/linear/small_swings.hpp"

#include <algorithm>
#include <numbers>

#include "physics/typed/linear/small_matrices.hpp"

namespace pendula {
namespace {

/// mass · q̈ = force − stiffness · δq + turning · q̇, for a small step δq from a state at rest.
struct LinearSwing {
  Eigen::MatrixXd force;
  Eigen::MatrixXd mass;
  Eigen::MatrixXd stiffness;
  Eigen::MatrixXd turning;
};

class RestSearch {
 public:
  RestSearch(const TypedValues& values, double period)
      : equations_(values.model->equations), terms_(values, Routine::small_swings), period_(period) {}

  LinearSwing about(const State& state, double time = 0) {
    const int phases = period_ > 0 ? 16 : 1;
    std::vector<double> mean(n_ + 3 * n_ * n_);
    for (int phase = 0; phase < phases; ++phase) {
      terms_.at(state, time + period_ * phase / phases);
      for (std::size_t i = 0; i < mean.size(); ++i) mean[i] += terms_[i] / phases;
    }
    const auto square = [&](std::size_t k) {
      return matrix_from(std::span(mean).subspan(n_ + k * n_ * n_, n_ * n_), n_);
    };
    const Eigen::MatrixXd by_rates = square(2);
    return {matrix_from(std::span(mean).first(n_), n_), square(0), -square(1),
            (by_rates - by_rates.transpose()) / 2};
  }

  /// Implicit steps of a motion so damped that it only creeps. They grow into Newton's method, but only as
  /// far as that still leads downhill.
  std::optional<State> creep_from(State state) {
    for (int steps = 0; steps < 400; ++steps) {
      const LinearSwing swing = about(state);
      const std::vector<Eigenpair> squares = eigenpairs_of(solution_of(swing.mass, swing.stiffness));
      if (squares.empty()) return std::nullopt;
      double least = 0;
      double largest = 1e-30;
      for (const Eigenpair& one : squares) {
        least = std::min(least, one.value.real());
        largest = std::max(largest, std::abs(one.value));
      }
      const Eigen::MatrixXd way =
          solution_of(swing.stiffness + (1e-7 * largest - 2 * least) * swing.mass, swing.force);
      double longest = 0;
      for (std::size_t i = 0; i < n_; ++i)
        longest = std::max(longest, std::abs(way.data()[i]) /
                                        (equations_.is_angle[i] ? 1 : std::max(std::abs(state[i]), 1.0)));
      for (std::size_t i = 0; i < n_; ++i) state[i] += way.data()[i] * std::min(1.0, 0.25 / longest);
      if (longest < 1e-13 || (steps > 100 && longest < 1e-8))
        return least > -1e-7 * largest ? std::optional(state) : std::nullopt;
    }
    return std::nullopt;
  }

  /// With an unsteady drive, a rest at one time is none at another.
  bool stays(const State& rest, const LinearSwing& swing) {
    const double size = 1e-7 * (swing.stiffness.cwiseAbs().maxCoeff() + swing.mass.cwiseAbs().maxCoeff());
    return std::ranges::all_of(std::array{0.7310, 13.17}, [&](double time) {
      const LinearSwing later = about(rest, period_ > 0 ? 0 : time);
      return later.force.cwiseAbs().maxCoeff() < size &&
             (later.stiffness - swing.stiffness).cwiseAbs().maxCoeff() < size &&
             (later.mass - swing.mass).cwiseAbs().maxCoeff() < size;
    });
  }

 private:
  const Equations& equations_;
  std::size_t n_ = equations_.layout.second_order;
  Evaluation terms_;
  double period_;
};

NormalMode mode_of(double frequency, std::span<const std::complex<double>> vector, std::size_t coordinates) {
  const std::complex<double> largest =
      *std::ranges::max_element(vector, {}, [](std::complex<double> one) { return std::abs(one); });
  NormalMode mode{frequency};
  for (const std::complex<double> one : vector) {
    mode.shape.push_back((one / largest).real());
    mode.rates.push_back(-frequency * (one / largest).imag());
  }
  mode.shape.resize(coordinates);
  mode.rates.resize(coordinates);
  return mode;
}

std::vector<NormalMode> modes_of(const LinearSwing& swing, std::size_t coordinates) {
  const Eigen::Index n = swing.mass.rows();
  const Eigen::MatrixXd squares = solution_of(swing.mass, swing.stiffness);
  const Eigen::MatrixXd turning = solution_of(swing.mass, swing.turning);
  const double fast = std::sqrt(squares.cwiseAbs().maxCoeff());
  std::vector<NormalMode> modes;
  if (turning.cwiseAbs().maxCoeff() <= 1e-12 * fast) {
    for (const auto& [square, vector] : eigenpairs_of(squares))
      modes.push_back(
          mode_of(square.real() > 1e-12 * fast * fast ? std::sqrt(square.real()) : 0, vector, coordinates));
  } else {
    // Coriolis and magnetic forces split the frequencies, and their modes go round in ellipses.
    Eigen::MatrixXd flow = Eigen::MatrixXd::Zero(2 * n, 2 * n);
    flow.topRightCorner(n, n).setIdentity();
    flow.bottomLeftCorner(n, n) = -squares;
    flow.bottomRightCorner(n, n) = turning;
    std::vector<Eigenpair> pairs = eigenpairs_of(flow);
    std::ranges::stable_sort(pairs, {}, [](const Eigenpair& one) { return -one.value.imag(); });
    for (Eigen::Index k = 0; k < n && !pairs.empty(); ++k)
      modes.push_back(mode_of(pairs[k].value.imag() > 1e-6 * fast ? pairs[k].value.imag() : 0,
                              std::span(pairs[k].vector).first(n), coordinates));
  }
  std::ranges::stable_sort(modes, {}, &NormalMode::frequency);
  return modes;
}

/// Coordinates such as a sphere's are singular just where the pendulum hangs.
bool is_regular(const TypedValues& values, const State& rest, const State& guess) {
  Evaluation pivots(values, Routine::pivots);
  const std::vector<double> usual = pivots.at(guess, 0).all();
  pivots.at(rest, 0);
  for (std::size_t i = 0; i < values.model->layout.second_order; ++i) {
    if (!(pivots[i] > 1e-6 * usual[i])) return false;
  }
  return true;
}

}  // namespace

std::optional<SmallSwings> small_swings(const TypedValues& values, const State& start, double period) {
  const Equations& equations = values.model->equations;
  if (!equations.has_energy || values.model->apparatus.regulator) return std::nullopt;
  RestSearch search(values, period);
  for (int attempt = 0; attempt < 3; ++attempt) {
    State guess = start;
    std::fill(guess.begin() + std::ssize(equations.names), guess.end(), 0);
    for (std::size_t i = 0; i < equations.layout.second_order; ++i) {
      // The nudge takes it off a rest that is not stable.
      const double nudge = std::copysign(0.01 / std::sqrt(static_cast<double>(i + 2)), start[i]);
      guess[i] = (attempt == 1 ? start[i] : equations.is_angle[i] ? 0 : attempt == 0 ? start[i] : 1) + nudge;
    }
    auto rest = search.creep_from(guess);
    if (!rest || !is_regular(values, *rest, guess)) continue;
    const LinearSwing swing = search.about(*rest);
    if (!search.stays(*rest, swing)) return std::nullopt;
    for (std::size_t i = 0; i < equations.layout.second_order; ++i) {
      double& value = (*rest)[i];
      // A coordinate that nothing holds in place stays where it starts.
      if (swing.stiffness.col(static_cast<Eigen::Index>(i)).isZero(0)) value = start[i];
      if (equations.is_periodic[i]) value = std::remainder(value, 2 * std::numbers::pi);
    }
    std::vector<NormalMode> modes = modes_of(search.about(*rest), equations.names.size());
    for (NormalMode& mode : modes)
      mode.rest.assign(rest->begin(), rest->begin() + std::ssize(equations.names));
    return SmallSwings{*rest, std::move(modes)};
  }
  return std::nullopt;
}

}  // namespace pendula
