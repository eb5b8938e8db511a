#include "physics/trajectory.hpp"

#include <algorithm>
#include <iterator>
#include <utility>
#include "physics/chain/energy.hpp"
#include "physics/measures/step_trial.hpp"
#include "support/catch.hpp"
#include "support/references.hpp"

using namespace pendula;
using namespace pendula::test;

TEST_CASE("RK4 follows the reference motion") {
  const auto [name, until] = GENERATE(table<std::string, double>({{"single", 10},
                                                                  {"double", 10},
                                                                  {"triple", 3},
                                                                  {"uneven", 5},
                                                                  {"five-links", 3},
                                                                  {"uniform-rods", 5}}));
  CAPTURE(name);
  const Reference pendulum = reference(name);
  CHECK(angle_error(Trajectory({pendulum.system(), 0.001}, pendulum.start, until), name, until) < 2e-6);
}

TEST_CASE("Each method converges at its order") {
  const auto [method, step, order] = GENERATE(table<Method, double, double>(
      {{Method::rk4, 0.00025, 4}, {Method::euler, 2e-5, 1}, {Method::semi_implicit_euler, 2e-5, 1}}));
  const Reference pendulum = reference("uneven");
  const Trajectory coarse({pendulum.system(), step, method}, pendulum.start, 1);
  const Trajectory fine({pendulum.system(), step / 2, method}, pendulum.start, 1);
  CHECK(std::log2(angle_error(coarse, "uneven", 1) / angle_error(fine, "uneven", 1)) ==
        Approx(order).margin(0.2));
}

TEST_CASE("Times between steps are as accurate as the steps") {
  const Reference pendulum = reference("uneven");
  const Trajectory off_grid({pendulum.system(), 0.00073}, pendulum.start, 2);
  for (const auto& [time, truth] : true_motion("uneven")) {
    if (time > 2) break;
    const State state = off_grid.state_at(time);
    CHECK(coordinates_in(state) == off_grid.coordinates_at(time));
    CHECK(largest_difference(coordinates_in(state), truth) < 1e-7);
    CHECK(largest_difference(state, truth) < 1e-6);
  }
}

TEST_CASE("Keeping fewer states changes no bit") {
  Reference pendulum = reference("triple");
  pendulum.chain.forces.get<Torque>() = {0.5, 3};
  const Trajectory all({pendulum.system()}, pendulum.start, 5);
  const Trajectory few({pendulum.system()}, pendulum.start, 5, 4000);
  for (const double time : {0.0, 0.0004, 1.0, 2.71828, 4.9999, 5.0})
    CHECK(all.state_at(time) == few.state_at(time));
}

TEST_CASE("Sampling many times at once changes no bit") {
  Reference pendulum = reference("triple");
  pendulum.chain.forces.get<Torque>() = {0.5, 3};
  const Trajectory motion({pendulum.system()}, pendulum.start, 5, GENERATE(4000, 1 << 24));
  // Within one step, in the next, on a step, far ahead and back again.
  const std::vector times{0.0, 0.0002, 0.0004, 0.0013, 0.002, 0.0025, 2.71828, 1.00001, 4.9999, 5.0};
  const std::size_t width = GENERATE(2, 3, 5, 6);
  std::vector<double> one_by_one;
  for (const double time : times)
    std::copy_n(motion.state_at(time).begin(), width, std::back_inserter(one_by_one));
  CHECK(motion.states_at(times, width) == one_by_one);
}

TEST_CASE("Random chains keep their energy", "[long]") {
  std::mt19937 random(1);
  for (const std::size_t links : {1, 2, 2, 3, 3, 4, 7, 12, 64}) {
    CAPTURE(links);
    const Reference pendulum = random_pendulum(random, links);
    const double seconds = links > 12 ? 0.02 : 0.5;
    const Trajectory motion({pendulum.system(), 5e-5}, pendulum.start, seconds);
    CHECK(motion.energy_error() < 1e-8);
    CHECK(energy(pendulum.chain, motion.state_at(seconds)).kinetic !=
          Approx(energy(pendulum.chain, pendulum.start).kinetic));
  }
}

TEST_CASE("One link swings with the exact period") {
  const double amplitude = GENERATE(0.1, 1.0, 2.0, 3.0);
  double a = 1;
  double b = std::cos(amplitude / 2);
  for (int i = 0; i < 10; ++i) b = std::sqrt(std::exchange(a, (a + b) / 2) * b);
  const double period = 2 * pi * std::sqrt(1.7 / 9.8) / a;
  const Trajectory motion({chain_system({{1.7}, {3}, 9.8})}, {amplitude, 0}, 1.25 * period);
  CHECK(motion.coordinates_at(period)[0] == Approx(amplitude).epsilon(1e-9));
  CHECK(motion.coordinates_at(1.25 * period)[0] == Approx(0).margin(1e-9));
}

TEST_CASE("A step far too long is reported, not drawn") {
  const Chain tiny{{1e-5, 1e-5}, {1, 1}};
  const State start{2, 2, 0, 0};
  CHECK_THROWS_AS(Trajectory({chain_system(tiny), 0.01}, start, 10), Diverged);
  CHECK(seconds_kept({chain_system(tiny), 0.01}, start, {10, 1e-5}) < 10);
}
