#include "physics/chain/exact.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <numbers>

#include "physics/chain/model.hpp"
#include "physics/hermite.hpp"
#include "physics/springs/coupled_model.hpp"
#include "physics/taylor/tape.hpp"

namespace pendula {
namespace {

using std::numbers::ln2;

/// With a step of e⁻² of the radius of convergence, this order reaches the last bit for the least work.
std::size_t order_for(double bits) { return static_cast<std::size_t>(std::ceil(bits * ln2 / 2)) + 1; }

/// Room for rounding to build up within a step, and up to a whole limb, which costs the same.
mpfr_prec_t working_bits(double bits) { return (static_cast<mpfr_prec_t>(bits) + 16) / 64 * 64 + 63; }

class Taylor {
 public:
  Taylor(Chains chains, const State& start, double bits)
      : links_(start.size() / 2),
        tape_(order_for(bits), working_bits(bits)),
        scratch_(1, working_bits(bits)) {
    const auto* const* one = std::get_if<const Chain*>(&chains);
    one != nullptr ? record(Model<Term>(**one), start)
                   : record(CoupledModel<Term>(*std::get<const Coupling*>(chains)), start);
  }

  [[nodiscard]] std::size_t products() const { return tape_.products() + 2 * angles_.size(); }

  /// Expands the motion about the present, and returns the step over which the series is good to `bits`.
  double expand(double bits) {
    order_ = order_for(bits);
    tape_.set_precision(working_bits(bits));
    for (std::size_t k = 0; k < order_; ++k) {
      for (const Angle& angle : angles_) expand_sin_cos(angle, k);
      tape_.replay(k);
      for (std::size_t i = 0; i < angles_.size(); ++i) {
        Reals& omega = tape_.coefficients(angles_[i].omega);
        mpfr_div_ui(tape_.coefficients(angles_[i].theta)[k + 1], omega[k], k + 1, MPFR_RNDN);
        if (i < links_) mpfr_div_ui(omega[k + 1], tape_.coefficients(angles_[i].alpha)[k], k + 1, MPFR_RNDN);
      }
    }
    double log2_radius = 3;
    for (const std::size_t k : {order_ - 1, order_}) {
      for (std::size_t i = 0; i < links_; ++i) {
        mpfr_srcptr last = tape_.coefficients(angles_[i].omega)[k];
        if (mpfr_regular_p(last))
          log2_radius =
              std::min(log2_radius, -static_cast<double>(mpfr_get_exp(last)) / static_cast<double>(k));
      }
    }
    // Whole multiples of 2⁻³⁶ s add up without rounding, so the clock is exact.
    return std::max(1.0, std::floor(std::exp2(log2_radius + 36) * std::exp(-2.0))) * 0x1p-36;
  }

  /// The series of the angles and then their rates in doubles, in powers of the share of `step` that has
  /// passed.
  std::vector<std::vector<double>> polynomials(double step) {
    std::vector<std::vector<double>> all(2 * links_);
    mpfr_ptr power = scratch_[0];
    mpfr_set_ui(power, 1, MPFR_RNDN);
    for (std::size_t k = 0; k <= order_; ++k) {
      long scale = 0;
      const double mantissa = mpfr_get_d_2exp(&scale, power, MPFR_RNDN);
      for (std::size_t i = 0; i < all.size(); ++i) {
        const Angle& angle = angles_[i % links_];
        long exponent = 0;
        const double value = mpfr_get_d_2exp(
            &exponent, tape_.coefficients(i < links_ ? angle.theta : angle.omega)[k], MPFR_RNDN);
        all[i].push_back(std::ldexp(value * mantissa, static_cast<int>(exponent + scale)));
      }
      mpfr_mul_d(power, power, step, MPFR_RNDN);
    }
    return all;
  }

  void advance(double step) {
    mpfr_ptr sum = scratch_[0];
    for (const Angle& angle : angles_) {
      for (const std::size_t slot : {angle.theta, angle.omega}) {
        Reals& coefficients = tape_.coefficients(slot);
        mpfr_set_zero(sum, 1);
        for (std::size_t k = order_; k > 0; --k) {
          mpfr_add(sum, sum, coefficients[k], MPFR_RNDN);
          mpfr_mul_d(sum, sum, step, MPFR_RNDN);
        }
        mpfr_add(coefficients[0], coefficients[0], sum, MPFR_RNDN);
      }
    }
  }

 private:
  struct Angle {
    std::size_t theta;
    std::size_t omega;
    std::size_t sin;
    std::size_t cos;
    std::size_t alpha = 0;
  };

  template <class Equations>
  void record(Equations model, const State& start) {
    // The tape knows its terms by their addresses, so they must all last.
    std::deque<std::array<Term, 4>> inputs;
    const auto add_angle = [&](double theta, double omega) -> const std::array<Term, 4>& {
      const auto& terms =
          inputs.emplace_back(std::array{Term::input(), Term::input(), Term::input(), Term::input()});
      angles_.push_back(
          {tape_.record(terms[0]), tape_.record(terms[1]), tape_.record(terms[2]), tape_.record(terms[3])});
      mpfr_set_d(tape_.coefficients(angles_.back().theta)[0], theta, MPFR_RNDN);
      mpfr_set_d(tape_.coefficients(angles_.back().omega)[0], omega, MPFR_RNDN);
      return terms;
    };
    const Eigen::Index n = model.links();
    Model<Term>::Vector omega(n), sin(n), cos(n), alpha(n);
    for (Eigen::Index i = 0; i < n; ++i) {
      const auto& terms = add_angle(start[i], start[n + i]);
      omega[i] = terms[1];
      sin[i] = model.linear() ? terms[0] : terms[2];
      cos[i] = model.linear() ? Term(1.0) : terms[3];
    }
    // A drive's phase is one more angle, which turns at a constant rate.
    model.set_waves([&](const Term& frequency, const Term& phase) {
      return add_angle(phase.node()->number, frequency.node()->number)[3];
    });
    model.accelerations(sin, cos, omega, alpha);
    for (Eigen::Index i = 0; i < n; ++i) angles_[i].alpha = tape_.record(alpha[i]);
  }

  /// From sin' = ω cos and cos' = -ω sin.
  void expand_sin_cos(const Angle& angle, std::size_t k) {
    Reals& sin = tape_.coefficients(angle.sin);
    Reals& cos = tape_.coefficients(angle.cos);
    if (k == 0) {
      mpfr_sin_cos(sin[0], cos[0], tape_.coefficients(angle.theta)[0], MPFR_RNDN);
      return;
    }
    tape_.convolve(sin[k], tape_.coefficients(angle.omega), cos, 0, k - 1);
    tape_.convolve(cos[k], tape_.coefficients(angle.omega), sin, 0, k - 1);
    mpfr_div_ui(sin[k], sin[k], k, MPFR_RNDN);
    mpfr_div_si(cos[k], cos[k], -static_cast<long>(k), MPFR_RNDN);
  }

  std::size_t links_;
  Tape tape_;
  Reals scratch_;
  std::vector<Angle> angles_;
  std::size_t order_ = 0;
};

/// MPFR keeps π for each thread, and nothing else frees it.
struct ConstantCache {
  ~ConstantCache() { mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE); }
};

}  // namespace

std::vector<double> taylor_states(Chains chains, const State& start, double interval, double end,
                                  Precision precision, const Monitor& monitor) {
  const ConstantCache cache;
  const std::int64_t samples = std::max<std::int64_t>(1, StepTime(end, interval).steps_needed());
  const double last_time = static_cast<double>(samples) * interval;
  Taylor taylor(chains, start, precision.first);
  std::vector<double> states = start;
  states.reserve(states.size() * (samples + 1));
  double time = 0;
  for (std::int64_t sample = 1; sample <= samples;) {
    const double bits = std::lerp(precision.first, precision.last, time / last_time);
    // The work of a step goes as the square of the bits, so the work done goes as their cube.
    const double first_cubed = std::pow(precision.first + 1, 3);
    if (monitor)
      monitor((first_cubed - std::pow(bits + 1 - time / last_time, 3)) /
              (first_cubed - std::pow(precision.last, 3)));
    const double step = taylor.expand(bits);
    const auto polynomials = taylor.polynomials(step);
    for (; sample <= samples && static_cast<double>(sample) * interval <= time + step; ++sample) {
      const double share = (static_cast<double>(sample) * interval - time) / step;
      for (const std::vector<double>& polynomial : polynomials) {
        double value = 0;
        for (std::size_t k = polynomial.size(); k-- > 0;) value = value * share + polynomial[k];
        states.push_back(value);
      }
    }
    taylor.advance(step);
    time += step;
  }
  return states;
}

double taylor_seconds(Chains chains, double interval, double end, Precision precision) {
  const State rest(2 * std::visit([](const auto* subject) { return subject->links(); }, chains));
  const auto products = static_cast<double>(Taylor(chains, rest, 53).products());
  // Fitted to the shipped triple pendulum: a Taylor step spans about this many samples.
  constexpr double samples_per_step = 20;
  double seconds = 0;
  constexpr int pieces = 16;
  for (int i = 0; i < pieces; ++i) {
    const double bits = std::lerp(precision.first, precision.last, (i + 0.5) / pieces);
    const double terms = std::pow(static_cast<double>(order_for(bits)), 2) / 2;
    seconds += products * terms * (30 + std::pow(bits / 64, 1.7)) * 1e-9;
  }
  return seconds / pieces * end / interval / samples_per_step;
}

}  // namespace pendula
