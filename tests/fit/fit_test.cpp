// The data come from the closed form of a simple pendulum's motion, and not from Pendula's integrator.
#include "fit/fit.hpp"

#include <cmath>
#include <numbers>
#include <random>
#include <tuple>

#include "support/catch.hpp"
#include "support/scenes.hpp"

using namespace pendula;

namespace {

constexpr double true_gravity = 9.6;
constexpr int swing_rows = 300;
constexpr double swing_seconds = 6;

double arithmetic_geometric_mean(double a, double b) {
  for (int i = 0; i < 10; ++i) std::tie(a, b) = std::pair((a + b) / 2, std::sqrt(a * b));
  return a;
}

/// A pendulum of 1 m that is released from rest, by the Fourier series of Jacobi's elliptic solution.
Recording::Track elliptic_swing(double amplitude) {
  const double slowing = arithmetic_geometric_mean(1, std::cos(amplitude / 2));
  const double nome =
      std::exp(-std::numbers::pi * slowing / arithmetic_geometric_mean(1, std::sin(amplitude / 2)));
  Recording::Track track;
  for (int row = 0; row < swing_rows; ++row) {
    const double time = track.times.emplace_back(swing_seconds * row / swing_rows);
    double& angle = track.values.emplace_back();
    for (int n = 1; n < 20; n += 2) {
      angle += (n % 4 == 1 ? 8 : -8) * std::pow(nome, n / 2.0) / (n * (1 + std::pow(nome, n))) *
               std::cos(n * std::sqrt(true_gravity) * slowing * time);
    }
    track.rows.push_back(row + 1);
  }
  return track;
}

Recording::Track with_white_noise(Recording::Track track, double deviation) {
  std::mt19937 random(4);
  std::normal_distribution<double> noise(0, deviation);
  for (double& angle : track.values) angle += noise(random);
  return track;
}

Fit fit_of_swing(const Recording::Track& track, const std::vector<std::string>& keys) {
  const Scene scene =
      test::scene_of("duration = 1\n[physics]\ngravity = 9\n[[pendulum]]\nlengths = [1]\nangles_deg = [10]");
  const Member& guess = scene.pendulums[0].members[0];
  return fit_to(Recording({track}, {}, {}, {}), {guess, unknowns_named(keys, guess), {}, 0.002}, {});
}

}  // namespace

TEST_CASE("A fit finds gravity from a wide swing") {
  const Fit fit = fit_of_swing(elliptic_swing(2), {"gravity"});
  CHECK(fit.failure.empty());
  CHECK(fit.values.at(0).value == Approx(true_gravity).epsilon(1e-6));
}

TEST_CASE("A fit's error bar is the Cramer-Rao bound") {
  constexpr double amplitude = 0.1;
  constexpr double noise = 0.002;
  const Fit fit = fit_of_swing(with_white_noise(elliptic_swing(amplitude), noise), {"gravity"});
  // That of a sinusoid's angular frequency ω, and then of g = ω² L.
  const double frequency_error = std::sqrt(24.0 / swing_rows) * noise / (amplitude * swing_seconds);
  const double gravity_error = 2 * std::sqrt(true_gravity) * frequency_error;
  CHECK(fit.values.at(0).error.value() == Approx(gravity_error).epsilon(0.25));
  CHECK(fit.values.at(0).value == Approx(true_gravity).margin(4 * gravity_error));
  CHECK(fit.noise.at(0) == Approx(noise).epsilon(0.25));
  CHECK_FALSE(fit.structured);
}

TEST_CASE("A fit says that a swing gives only the ratio of gravity to length") {
  const Fit fit = fit_of_swing(with_white_noise(elliptic_swing(1), 0.001), {"gravity", "lengths"});
  CHECK(fit.tied == std::vector<std::vector<std::string>>{{"gravity", "length1"}});
  CHECK_FALSE(fit.values.at(0).error.has_value());
  CHECK(fit.combinations.at(0).value == Approx(true_gravity).epsilon(1e-3));
}

TEST_CASE("A fit leaves out a row that a tracker got wrong") {
  Recording::Track track = with_white_noise(elliptic_swing(1), 0.001);
  track.values[100] += 0.8;
  const Fit fit = fit_of_swing(track, {"gravity"});
  REQUIRE(fit.outliers.size() == 1);
  CHECK(fit.outliers[0].row == 101);
  CHECK(fit.values.at(0).value == Approx(true_gravity).epsilon(1e-3));
}

TEST_CASE("A fit refuses fewer rows than it needs") {
  CHECK_THROWS_WITH(
      fit_of_swing({{0, 0.1, 0.2, 0.3, 0.4}, {0.2, 0.19, 0.16, 0.12, 0.06}, {1, 2, 3, 4, 5}}, {"gravity"}),
      says("too few"));
}
