#include "physics/taylor/taylor.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/error.hpp"
#include "physics/hermite.hpp"
#include "physics/taylor/tape.hpp"
#include "physics/taylor/taylor_lanes.hpp"

namespace pendula {
namespace {

using std::numbers::ln2;

/// With a step of e⁻² of the radius of convergence, this order reaches the last bit for the least work.
std::size_t order_for(double bits) { return static_cast<std::size_t>(std::ceil(bits * ln2 / 2)) + 1; }

/// Room for rounding to build up within a step, and up to a whole limb, which costs the same.
mpfr_prec_t working_bits(double bits) { return (static_cast<mpfr_prec_t>(bits) + 16) / 64 * 64 + 63; }

class Taylor {
 public:
  Taylor(const System& system, const State& start, double bits)
      : plan_(system.taylor_series()->plan()),
        tape_(*plan_, system.taylor_series()->flow_constants(), first_node(system, start),
              std::max(order_for(bits), plan_->least_order), working_bits(bits)),
        scratch_(2, working_bits(bits)) {}

  /// Expands the motion about the present, and returns the step over which the series is good to `bits`.
  double expand(double bits) {
    order_ = std::max(order_for(bits), plan_->least_order);
    tape_.set_precision(working_bits(bits));
    tape_.expand(order_);
    double log2_radius = 3;
    for (const std::size_t k : {order_ - 1, order_}) {
      for (std::size_t watched = plan_->flow.first_watched; watched + 1 < plan_->variable_count();
           ++watched) {
        mpfr_srcptr last = tape_.coefficients(watched)[k];
        if (mpfr_number_p(last) == 0)
          throw InputError(
              {},
              R"(the motion has no Taylor series where a root or a power is of zero, so method = "exact" cannot follow it)",
              R"(use "rk4")");
        if (mpfr_regular_p(last))
          log2_radius =
              std::min(log2_radius, -static_cast<double>(mpfr_get_exp(last)) / static_cast<double>(k));
      }
    }
    for (const auto& [series, slack] : plan_->steep) {
      const auto size = [&, own = series](std::size_t k) {
        return std::abs(mpfr_get_d(tape_.coefficients(own)[k], MPFR_RNDN));
      };
      // The step is about an eighth of the radius.
      for (std::size_t k = 1; k <= SeriesPlan::steep_orders; ++k) {
        if (size(k) > 0)
          log2_radius =
              std::min(log2_radius, 2 + std::logb((size(0) / 2 + slack) / size(k)) / static_cast<double>(k));
      }
    }
    // Whole multiples of 2⁻³⁶ s add up without rounding, so the clock is exact.
    return std::max(1.0, std::floor(std::exp2(log2_radius + 36) * std::exp(-2.0))) * 0x1p-36;
  }

  /// The series of a state in doubles, in powers of the share of `step` that has passed.
  std::vector<std::vector<double>> polynomials(double step) {
    std::vector<std::vector<double>> all(2 * plan_->flow.coordinates);
    mpfr_ptr power = scratch_[0];
    mpfr_set_ui(power, 1, MPFR_RNDN);
    for (std::size_t k = 0; k <= order_; ++k) {
      long scale = 0;
      const double mantissa = mpfr_get_d_2exp(&scale, power, MPFR_RNDN);
      for (std::size_t i = 0; i < all.size(); ++i) {
        // A rate that is no variable is the derivative of its coordinate, and an order behind.
        const bool is_variable = i + 1 < plan_->variable_count();
        if (k == order_ && !is_variable) continue;
        if (!is_variable)
          mpfr_mul_ui(scratch_[1], tape_.coefficients(i - plan_->flow.coordinates)[k + 1], k + 1, MPFR_RNDN);
        long exponent = 0;
        const double value =
            mpfr_get_d_2exp(&exponent, is_variable ? tape_.coefficients(i)[k] : scratch_[1], MPFR_RNDN);
        all[i].push_back(std::ldexp(value * mantissa, static_cast<int>(exponent + scale)));
      }
      mpfr_mul_d(power, power, step, MPFR_RNDN);
    }
    return all;
  }

  void advance(double step) {
    mpfr_ptr sum = scratch_[0];
    for (std::size_t variable = 0; variable < plan_->variable_count(); ++variable) {
      Reals& coefficients = tape_.coefficients(variable);
      mpfr_set_zero(sum, 1);
      for (std::size_t k = order_; k > 0; --k) {
        mpfr_add(sum, sum, coefficients[k], MPFR_RNDN);
        mpfr_mul_d(sum, sum, step, MPFR_RNDN);
      }
      mpfr_add(coefficients[0], coefficients[0], sum, MPFR_RNDN);
    }
  }

 private:
  std::shared_ptr<const SeriesPlan> plan_;
  Tape tape_;
  Reals scratch_;
  std::size_t order_ = 0;
};

/// MPFR keeps π for each thread, and nothing else frees it.
struct ConstantCache {
  ~ConstantCache() { mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE); }
};

}  // namespace

std::vector<double> taylor_states(const System& system, const State& start, double interval, double end,
                                  Precision precision, const Monitor& monitor) {
  const ConstantCache cache;
  const std::int64_t samples = std::max<std::int64_t>(1, StepTime(end, interval).steps_needed());
  const double last_time = static_cast<double>(samples) * interval;
  Taylor taylor(system, start, precision.first);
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

double taylor_seconds(const System& system, double interval, double end, Precision precision) {
  double products = 0;
  for (const SeriesPlan::Step& step : system.taylor_series()->plan()->steps) {
    using enum SeriesPlan::Step::Kind;
    products += step.kind == rotation ? 2 : step.kind >= product && step.kind <= root ? 1 : 0;
  }
  // Fitted to the shipped triple pendulum: a Taylor step spans about this many samples.
  constexpr double samples_per_step = 20;
  double seconds = 0;
  constexpr int pieces = 16;
  for (int i = 0; i < pieces; ++i) {
    const double bits = std::lerp(precision.first, precision.last, (i + 0.5) / pieces);
    const double terms = std::pow(static_cast<double>(order_for(bits)), 2) / 2;
    seconds += products * terms * (8 + 0.1 * std::pow(bits / 64, 2)) * 1e-9;
  }
  return seconds / pieces * end / interval / samples_per_step;
}

}  // namespace pendula
