// The Taylor method in doubles, and the sums of products under the exact method.
#include "physics/taylor/digit_series.hpp"
#include "physics/taylor/tape.hpp"
#include "support/catch.hpp"
#include "support/references.hpp"

using namespace pendula;
using namespace pendula::test;

namespace {

Stepping by_taylor(SystemPtr system, double tolerance) {
  return {std::move(system), 0.001, Method::taylor, tolerance};
}

}  // namespace

TEST_CASE("The Taylor method follows the reference motions") {
  const std::string name = GENERATE("single", "double", "uneven", "five-links", "uniform-rods");
  const Reference pendulum = reference(name);
  CAPTURE(name);
  CHECK(angle_error(Trajectory(by_taylor(pendulum.system(), 1e-9), pendulum.start, 3), name, 3) < 1e-7);
  CHECK(angle_error(Trajectory(by_taylor(pendulum.system(), 1e-14), pendulum.start, 3), name, 3) < 1e-11);
}

TEST_CASE("The Taylor method's error follows its tolerance") {
  const Reference pendulum = reference("single");
  for (const double tolerance : {1e-4, 1e-7, 1e-10}) {
    const double error =
        angle_error(Trajectory(by_taylor(pendulum.system(), tolerance), pendulum.start, 5), "single", 5);
    // The errors of some thirty steps add up, and those of the speed grow with time.
    CHECK(error < 100 * tolerance);
    CHECK(error > 1e-4 * tolerance);
  }
}

TEST_CASE("A flip is found where the Taylor method's motion first passes the top") {
  const Stepping stepping = by_taylor(reference("butterfly-a").system(), 1e-9);
  std::mt19937 random(7);
  std::uniform_real_distribution<double> angle(-3, 3);
  Batch batch(4, 40);
  for (std::size_t i = 0; i < batch.size(); ++i) batch.set(i, {angle(random), angle(random), 0, 0});
  const std::vector<double> flips =
      batch.first_flips({&stepping.system, 1}, stepping.scheme(), 3, [](double) {});
  for (std::size_t i = 0; i < batch.size(); ++i) {
    const Trajectory motion({stepping.system, 0.0005}, batch.get(i), 3);
    const auto is_over = [&](double time) {
      return largest_difference(motion.coordinates_at(time), {0, 0}) > pi;
    };
    int looks = 0;
    while (looks < 3000 && !is_over(0.001 * looks)) ++looks;
    CHECK(std::abs(std::min(flips[i], 3.0) - 0.001 * looks) <= 0.001);
  }
  CHECK(std::ranges::count(flips, INFINITY) % 40 > 5);
}

TEST_CASE("A link that passes the top and falls back within one step has flipped") {
  Chain chain{{1}, {1}, 0};
  chain.forces.get<Torque>() = {-1, 0};
  // Under a steady torque the angle is a parabola, which here peaks 0.0001 rad past or short of the top.
  const Stepping stepping = by_taylor(chain_system(chain), 1e-9);
  Batch batch(2, 2);
  batch.set(0, {pi + 1e-4 - 0.005, 0.1});
  batch.set(1, {pi - 1e-4 - 0.005, 0.1});
  const std::vector<double> flips =
      batch.first_flips({&stepping.system, 1}, stepping.scheme(), 1, [](double) {});
  CHECK(std::abs(flips[0] - (0.1 - std::sqrt(2e-4))) < 1e-9);
  CHECK(std::isinf(flips[1]));
}

TEST_CASE("A sum of products in digits is as precise as MPFR's") {
  const mpfr_prec_t bits = GENERATE(63, 127, 383, 703);
  constexpr std::size_t count = 30;
  std::mt19937 random(static_cast<unsigned>(bits));
  Reals numbers(2 * count, bits);
  DigitSeries a(count, bits);
  DigitSeries b(count, bits);
  for (std::size_t i = 0; i < 2 * count; ++i) {
    mpfr_set_d(numbers[i],
               std::ldexp(std::uniform_real_distribution<double>(-1, 1)(random),
                          static_cast<int>(random() % 200) - 100),
               MPFR_RNDN);
    mpfr_div_ui(numbers[i], numbers[i], 7, MPFR_RNDN);
    (i < count ? a : b).set(i % count, numbers[i]);
  }
  Reals sums(2, 4 * bits + 500);
  for (std::size_t order = 0; order < count; ++order) {
    convolve(sums[0], a, b, 0, order + 1, order, bits);
    mpfr_exp_t largest = -1000;
    for (std::size_t j = 0; j <= order; ++j) {
      mpfr_mul(sums[1], numbers[j], numbers[count + order - j], MPFR_RNDN);
      largest = std::max(largest, mpfr_get_exp(sums[1]));
      mpfr_sub(sums[0], sums[0], sums[1], MPFR_RNDN);
    }
    CHECK((mpfr_zero_p(sums[0]) || mpfr_get_exp(sums[0]) <= largest - bits + 8));
  }
}
