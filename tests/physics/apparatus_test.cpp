// Real links and springs, against Lagrange's equations taken numerically from the bodies' places.
#include <Eigen/Cholesky>
#include <cmath>
#include <random>

#include "physics/instant.hpp"
#include "physics/springs/coupling.hpp"
#include "physics/springs/joined_systems.hpp"
#include "support/catch.hpp"
#include "support/references.hpp"

using namespace pendula;
using namespace pendula::test;

namespace {

Reference real_pendulum(std::mt19937& random, std::size_t links) {
  Reference pendulum = random_pendulum(random, links);
  std::uniform_real_distribution<double> share(0.1, 1.2);
  for (const double length : pendulum.chain.lengths) {
    pendulum.chain.centers.push_back(share(random) * length);
    pendulum.chain.inertias.push_back(share(random) / 4);
    pendulum.chain.forces.get<JointFriction>().damping.push_back(share(random));
  }
  return pendulum;
}

/// Every body's x, y and angle, and then the length of the spring, from all the angles.
Eigen::VectorXd places_of(const Coupling& coupling, const Eigen::VectorXd& theta) {
  Eigen::VectorXd all(3 * theta.size() + 1);
  std::vector<Vec2> tips;
  for (Eigen::Index k = 0; const Coupling::Part& part : coupling.parts) {
    Vec2 hinge = part.pivot;
    for (std::size_t i = 0; i < part.chain.links(); ++i, ++k) {
      const Vec2 down{std::sin(theta[k]), -std::cos(theta[k])};
      const Vec2 center = hinge + part.chain.centers[i] * down;
      all[3 * k] = center.x;
      all[3 * k + 1] = center.y;
      all[3 * k + 2] = theta[k];
      hinge = hinge + part.chain.lengths[i] * down;
    }
    tips.push_back(hinge);
  }
  all[all.size() - 1] = norm(tips.front() - tips.back());
  return all;
}

/// By d'Alembert's principle, Jᵀ (F - M (J θ'' + J' ω)) = 0, with differences for J and J' ω.
std::vector<double> by_virtual_work(const Coupling& coupling, const State& state) {
  const auto n = std::ssize(state) / 2;
  const Eigen::VectorXd theta = Eigen::Map<const Eigen::VectorXd>(state.data(), n);
  const Eigen::VectorXd omega = Eigen::Map<const Eigen::VectorXd>(state.data() + n, n);
  const auto at = [&](const Eigen::VectorXd& way) { return places_of(coupling, theta + 1e-4 * way); };
  const Eigen::VectorXd here = places_of(coupling, theta);
  Eigen::MatrixXd jacobian(here.size(), n);
  for (Eigen::Index j = 0; j < n; ++j)
    jacobian.col(j) = (at(Eigen::VectorXd::Unit(n, j)) - at(-Eigen::VectorXd::Unit(n, j))) / 2e-4;
  const Eigen::VectorXd bending = (at(omega) - 2 * here + at(-omega)) / 1e-8;
  Eigen::VectorXd mass = Eigen::VectorXd::Zero(here.size());
  Eigen::VectorXd force = mass;
  for (Eigen::Index k = 0; const Coupling::Part& part : coupling.parts) {
    const Chain& chain = part.chain;
    for (std::size_t i = 0; i < chain.links(); ++i, ++k) {
      mass[3 * k] = mass[3 * k + 1] = chain.masses[i];
      mass[3 * k + 2] = chain.inertias[i];
      force[3 * k + 1] = -chain.masses[i] * chain.gravity();
      const double friction =
          chain.forces.get<JointFriction>().damping[i] * (omega[k] - (i > 0 ? omega[k - 1] : 0));
      force[3 * k + 2] -= friction;
      if (i > 0) force[3 * k - 1] += friction;
    }
  }
  for (const Coupling::Spring& spring : coupling.springs)
    force[3 * n] = -spring.stiffness * (here[3 * n] - spring.length);
  const Eigen::MatrixXd inertia = jacobian.transpose().lazyProduct(mass.asDiagonal() * jacobian);
  const Eigen::VectorXd alpha =
      inertia.ldlt().solve(jacobian.transpose().lazyProduct(force - mass.cwiseProduct(bending)));
  return {alpha.begin(), alpha.end()};
}

/// The first hangs from the origin.
std::vector<SystemPtr> joined(const Reference& a, const Reference& b, Vec2 pivot, double stiffness,
                              double length) {
  return pendula::joined(
      {{{a.system(), {}, a.start}, {b.system(), pivot, b.start}}, {{0, 1, stiffness, length}}});
}

}  // namespace

TEST_CASE("Links with their own centres, inertias and friction obey d'Alembert's principle") {
  std::mt19937 random(21);
  for (const std::size_t links : {1, 2, 3, 6}) {
    const Reference pendulum = real_pendulum(random, links);
    CHECK(largest_difference(accelerations(*pendulum.system(), pendulum.start, 0),
                             by_virtual_work({{{pendulum.chain}}}, pendulum.start)) < 1e-5);
    Batch batch(2 * links, 1);
    batch.set(0, pendulum.start);
    batch.advance({pendulum.system()}, {0, 200});
    CHECK(batch.get(0) == Trajectory({pendulum.system()}, pendulum.start, 0.2).state_at(0.2));
  }
}

TEST_CASE("So do two chains and a spring") {
  std::mt19937 random(22);
  for (const double length : {0.0, 5.0, 9.0}) {
    const Reference first = real_pendulum(random, 2);
    const Reference second = real_pendulum(random, 3);
    const auto parts = joined(first, second, {7, 1}, 3, length);
    const Whole& both = *parts[0]->whole();
    const Coupling coupling{{{first.chain}, {second.chain, {7, 1}, 2}}, {{0, 1, 3, length}}};
    CHECK(largest_difference(accelerations(*both.whole_system(), both.whole_start(), 0),
                             by_virtual_work(coupling, both.whole_start())) < 1e-5);
  }
}

TEST_CASE("The ledger and the exact method hold for a driven system") {
  std::mt19937 random(23);
  Reference first = real_pendulum(random, 1);
  Reference second = real_pendulum(random, 2);
  first.chain.forces.get<Shake>() = {{0.1, 0.05}, 7, 1};
  second.chain.forces.get<Torque>() = {2, 3, -1};
  const auto parts = joined(first, second, {7, 1}, 3, 6);
  const Whole& both = *parts[0]->whole();
  const Trajectory motion({both.whole_system(), 2e-4}, both.whole_start(), 0.4);
  const Stepping grid{both.whole_system(), 0.01};
  CHECK(motion.energy_error() < 1e-10);
  CHECK(largest_difference(taylor_trajectory(grid, both.whole_start(), 0.4, {60, 60}).coordinates_at(0.4),
                           motion.coordinates_at(0.4)) < 1e-10);
}

TEST_CASE("Two like pendulums and a spring beat as the closed form says") {
  const Chain one{{0.8}, {2}, 9.81};
  const SystemPtr both = joined({one, {0, 0}}, {one, {0, 0}}, {1, 0}, 1.5, 1)[0]->whole()->whole_system();
  const double slow = std::sqrt(9.81 / 0.8);
  const double fast = std::sqrt(9.81 / 0.8 + 2 * 1.5 / 2);
  CHECK(both->normal_modes().at(0).frequency == Approx(slow).epsilon(1e-8));
  CHECK(both->normal_modes().at(1).frequency == Approx(fast).epsilon(1e-8));
  const double half_beat = pi / (fast - slow);
  const Trajectory motion({both, 0.004}, {1e-4, 0, 0, 0}, half_beat);
  for (const double t : {1.0, half_beat / 2, half_beat})
    CHECK(largest_difference(motion.coordinates_at(t), {5e-5 * (std::cos(slow * t) + std::cos(fast * t)),
                                                        5e-5 * (std::cos(slow * t) - std::cos(fast * t))}) <
          1e-9);
}

TEST_CASE("A spring's pull is in the tension") {
  const Chain one{{1}, {1}, 10};
  // One hangs 2 m below the other, and the spring lifts it with 3 N.
  const auto parts = joined({one, {0, 0}}, {one, {0, 0}}, {0, -2}, 3, 1);
  const auto whole =
      std::make_shared<const Trajectory>(Stepping{parts[0]->whole()->whole_system()}, State(4), 0.1);
  CHECK(Instant(part_of(whole, parts[0]), 0.1).loads()[0].tension == Approx(13));
  CHECK(Instant(part_of(whole, parts[1]), 0.1).loads()[0].tension == Approx(7));
}
