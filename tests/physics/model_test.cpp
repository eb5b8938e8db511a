#include "physics/chain/model.hpp"

#include <Eigen/Cholesky>

#include "physics/chain/modes.hpp"
#include "support/catch.hpp"
#include "support/references.hpp"

using namespace pendula;
using namespace pendula::test;

TEST_CASE("The fixed-order solve agrees with Eigen's") {
  std::mt19937 random(2);
  for (const Eigen::Index n : {1, 2, 3, 5, 16, 64}) {
    const Reference pendulum = random_pendulum(random, n);
    const Eigen::Map<const Eigen::ArrayXd> theta(pendulum.start.data(), n);
    const Eigen::Map<const Eigen::VectorXd> omega(pendulum.start.data() + n, n);
    Model<double> model(pendulum.chain);
    Eigen::VectorXd expected(n);
    const Eigen::MatrixXd mass = model.assemble(theta.sin(), theta.cos(), omega, expected);
    expected = mass.ldlt().solve(expected);
    CHECK(largest_difference(accelerations(*pendulum.system(), pendulum.start, 0),
                             {expected.data(), expected.data() + n}) < 1e-10 * expected.norm());
  }
}

TEST_CASE("The modes of equal links are the zeros of a Laguerre polynomial") {
  const unsigned n = GENERATE(1U, 2U, 3U, 10U, 64U);
  const Chain chain{std::vector(n, 0.4), std::vector(n, 2.0), 9.81};
  const auto modes = normal_modes(chain);
  REQUIRE(modes.size() == n);
  double previous = 0;
  for (const NormalMode& mode : modes) {
    const double x = mode.frequency * mode.frequency * 0.4 / 9.81;
    CHECK(std::laguerre(n, x * (1 - 1e-9)) * std::laguerre(n, x * (1 + 1e-9)) < 0);
    CHECK(x > previous * 1.001);
    previous = x;
  }
}

TEST_CASE("A chain started in a normal mode stays in it") {
  const Chain chain = reference("five-links").chain;
  for (const NormalMode& mode : normal_modes(chain)) {
    State start = mode.shape;
    start.resize(10);
    for (double& angle : start) angle *= 1e-5;
    const std::vector<double> later = Trajectory({chain_system(chain)}, start, 1).coordinates_at(1);
    for (std::size_t i = 0; i < 5; ++i) {
      CHECK(later[i] == Approx(start[i] * std::cos(mode.frequency)).margin(1e-11));
    }
  }
}
