#include "physics/chain/energy.hpp"
#include "physics/measures/sensitivity.hpp"
#include "support/catch.hpp"
#include "support/references.hpp"

using namespace pendula;
using namespace pendula::test;

namespace {

/// Drive periods after which φ'' + 2βφ' + ω0² sin φ = γω0² cos ωt repeats, once it has settled.
int driven_period(double gamma) {
  const double natural = 1.5 * 2 * pi;
  Chain chain{{1}, {1}, natural * natural};
  chain.forces.get<Drag>().damping = 2 * natural / 4;
  chain.forces.get<Torque>() = {gamma * natural * natural, 2 * pi};
  std::vector<double> state{-pi / 2, 0};
  std::int64_t steps = 1'500'000;
  const Stepping stepping{chain_system(chain)};
  stepping.advance({0, steps}, state.data());
  const double settled = state[0];
  for (int period = 1; period <= 8; ++period, steps += 1000) {
    stepping.advance({steps, 1000}, state.data());
    if (std::abs(state[0] - settled) < 1e-4) return period;
  }
  return 0;
}

}  // namespace

TEST_CASE("The driven pendulum doubles its period near 1.0663 and 1.0793", "[long]") {
  CHECK(driven_period(1.0660) == 1);
  CHECK(driven_period(1.0666) == 2);
  CHECK(driven_period(1.0790) == 2);
  CHECK(driven_period(1.0796) == 4);
}

TEST_CASE("A fast vertical shake holds a link upright when a²Ω² > 2gl") {
  const double factor = GENERATE(0.95, 1.05);
  Chain chain{{1}, {1}, 9.81};
  chain.forces.get<Shake>() = {{0, 0.02}, std::sqrt(factor * 2 * 9.81) / 0.02};
  const Trajectory motion({chain_system(chain), 2e-4}, {pi - 0.01, 0}, 20);
  double farthest = 0;
  for (int i = 0; i <= 200; ++i)
    farthest = std::max(farthest, std::abs(motion.coordinates_at(i / 10.0)[0] - pi));
  CHECK((factor > 1 ? farthest < 0.02 : farthest > 1));
}

TEST_CASE("A small damped swing follows its closed form") {
  Chain chain{{2}, {3}, 9.8, LinkKind::rod};
  chain.forces.get<Drag>().damping = 0.6;
  const double rate = std::sqrt(1.5 * 9.8 / 2 - 0.09);
  const double expected = 1e-4 * std::exp(-0.3 * 5) * (std::cos(rate * 5) + 0.3 / rate * std::sin(rate * 5));
  CHECK(Trajectory({chain_system(chain)}, {1e-4, 0}, 5).coordinates_at(5)[0] ==
        Approx(expected).epsilon(1e-6));
}

TEST_CASE("The work of drag, a torque and a moving pivot explains every change of energy", "[long]") {
  std::mt19937 random(4);
  for (const std::size_t links : {1, 2, 2, 3, 4}) {
    Reference pendulum = random_pendulum(random, links);
    pendulum.chain.forces.get<Drag>().damping = 0.3;
    pendulum.chain.forces.get<Torque>() = {4, 5};
    pendulum.chain.forces.get<Shake>() = {{0.05, -0.08}, 11};
    const Trajectory motion({pendulum.system(), 2e-4}, pendulum.start, 2);
    CHECK(motion.energy_error() < 1e-8);
    CHECK(std::abs(energy(pendulum.chain, motion.state_at(2)).total() -
                   energy(pendulum.chain, pendulum.start).total()) > 0.05);
  }
}

TEST_CASE("The horizon is at most 3 s early and 0.5 s late", "[long]") {
  const std::string name = GENERATE("double", "triple", "butterfly-a");
  const double step = GENERATE(0.004, 0.001, 0.0002);
  const Reference pendulum = reference(name);
  const double pixel = 8.0 / 1080;
  const auto truth = true_motion(name);
  const Trajectory motion({pendulum.system(), step}, pendulum.start, truth.rbegin()->first);
  const auto wrong = std::ranges::find_if(truth, [&](const auto& sample) {
    const auto computed = motion.points_at(sample.first);
    const auto real = joints(pendulum.chain, sample.second, 0);
    return !std::ranges::equal(computed, real, [&](Vec3 a, Vec3 b) { return norm(a - b) <= pixel; });
  });
  REQUIRE(wrong != truth.end());
  const double estimate = true_until(motion.stepping(), pendulum.start, 60, pixel);
  CAPTURE(name, step);
  CHECK(estimate >= wrong->first - 3);
  CHECK(estimate <= wrong->first + 0.5);
}

TEST_CASE("The horizon sees a start that only rounding holds upright") {
  const Chain chain{{1, 1}, {1, 1}};
  const State upright{pi, pi, 0, 0};
  REQUIRE(Trajectory({chain_system(chain)}, upright, 10).coordinates_at(10) == coordinates_in(upright));
  const Trajectory truth = taylor_trajectory({chain_system(chain)}, upright, 10, {200, 100});
  int hundredths = 0;
  while (hundredths < 1000 && norm(truth.points_at(hundredths / 100.0)[1] - Vec2{0, 1}) < 0.004) ++hundredths;
  const double estimate = true_until({chain_system(chain)}, upright, 10, 0.004);
  CHECK(estimate >= hundredths / 100.0 - 3);
  CHECK(estimate <= hundredths / 100.0 + 0.5);
}

TEST_CASE("The Lyapunov exponent tells chaos from calm", "[long]") {
  const Chain chain{{1, 1}, {1, 1}, 9.81};
  const auto exponent_of = [](const Stepping& stepping, const State& start) {
    return lyapunov(stepping, start, lyapunov_seconds(stepping, start));
  };
  const Lyapunov wild = exponent_of({chain_system(chain)}, {2 * pi / 3, 2 * pi / 3, 0, 0});
  CHECK(wild.exponent == Approx(1.4).margin(0.1));
  CHECK(wild.uncertainty == Approx(0.03).margin(0.025));
  CHECK(exponent_of({chain_system(chain), 0.004}, {0.2, 0.2, 0, 0}).exponent == Approx(0).margin(0.01));
}

TEST_CASE("The Taylor integrator follows the reference motion") {
  const auto [name, until] = GENERATE(
      table<std::string, double>({{"single", 10}, {"uneven", 2}, {"uniform-rods", 2}, {"five-links", 0.5}}));
  const Reference pendulum = reference(name);
  const Stepping grid{pendulum.system(), 0.001};
  CHECK(angle_error(taylor_trajectory(grid, pendulum.start, until, {80, 60}), name, until) < 1e-11);
}

TEST_CASE("The Taylor integrator and RK4 agree on a driven, damped chain") {
  Reference pendulum = reference("uneven");
  pendulum.chain.forces.get<Drag>().damping = 0.2;
  pendulum.chain.forces.get<Torque>() = {3, 4};
  pendulum.chain.forces.get<Shake>() = {{0.04, 0.03}, 9};
  const Stepping grid{pendulum.system(), 0.01};
  CHECK(largest_difference(taylor_trajectory(grid, pendulum.start, 1, {60, 60}).coordinates_at(1),
                           Trajectory({pendulum.system(), 1e-4}, pendulum.start, 1).coordinates_at(1)) <
        1e-9);
}
