// What a mechanics course computes, each against a derivation of its own.
#include <cmath>
#include <random>

#include "physics/instant.hpp"
#include "physics/measures/spectrum.hpp"
#include "physics/step_run.hpp"
#include "support/catch.hpp"
#include "support/references.hpp"

using namespace pendula;
using namespace pendula::test;

namespace {

Reference forced_pendulum(std::mt19937& random, std::size_t links) {
  Reference pendulum = random_pendulum(random, links);
  const auto between = [&](double low, double high) {
    return std::uniform_real_distribution<double>(low, high)(random);
  };
  pendulum.chain.forces.get<Drag>().damping = between(0.1, 1);
  pendulum.chain.forces.get<Torque>() = {between(1, 3), between(2, 6), between(-3, 3)};
  pendulum.chain.forces.get<Shake>() = {
      {between(-0.1, 0.1), between(-0.1, 0.1)}, between(3, 9), between(-3, 3)};
  return pendulum;
}

}  // namespace

TEST_CASE("Tensions explain how the centres of mass move") {
  std::mt19937 random(15);
  for (const std::size_t links : {1, 2, 3, 3, 5, 5}) {
    const Reference pendulum = forced_pendulum(random, links);
    const Chain& chain = pendulum.chain;
    const Trajectory motion({chain_system(chain), 1e-4}, pendulum.start, 0.31);
    constexpr double time = 0.3;
    constexpr double h = 1e-4;
    const auto places_at = [&](double when) { return joints(chain, motion.coordinates_at(when), when); };
    const auto center = [&](std::size_t link, double when) {
      const std::vector<Vec2> places = places_at(when);
      return chain.kind == LinkKind::rod ? 0.5 * (places[link] + places[link + 1]) : places[link + 1];
    };
    const Vec2 pivot_velocity = 0.5 / h * (places_at(time + h)[0] - places_at(time - h)[0]);
    const std::vector<Loads> found = Instant(motion, time).loads();
    const std::vector<Vec2> places = places_at(time);
    Vec2 needed;
    for (std::size_t i = links; i-- > 0;) {
      const Vec2 velocity = 0.5 / h * (center(i, time + h) - center(i, time - h));
      const Vec2 acceleration =
          1 / (h * h) * (center(i, time + h) - 2 * center(i, time) + center(i, time - h));
      needed = needed + chain.masses[i] * (acceleration + Vec2{0, chain.gravity()} +
                                           chain.forces.get<Drag>().damping * (velocity - pivot_velocity));
      CHECK(norm(found[i].acceleration - acceleration) < 1e-4);
      CHECK(found[i].tension ==
            Approx(dot(needed, places[i] - places[i + 1]) / chain.lengths[i]).margin(1e-4));
    }
  }
}

TEST_CASE("Lanes with chains of their own keep the bits that each has alone") {
  std::mt19937 random(16);
  for (const std::size_t links : {1, 2, 4}) {
    std::vector<Stepping> steppings;
    std::vector<State> starts;
    for (int i = 0; i < 11; ++i) {
      Reference pendulum = forced_pendulum(random, links);
      pendulum.chain.kind = LinkKind::rod;
      pendulum.chain.model = links == 2 ? ModelKind::small_angle : ModelKind::full;
      steppings.push_back({pendulum.system()});
      starts.push_back(pendulum.start);
    }
    for (const InstructionSet set : instruction_sets()) {
      Batch batch(2 * links, starts.size());
      for (std::size_t i = 0; i < starts.size(); ++i) batch.set(i, starts[i]);
      batch.advance(steppings, {0, 300}, nullptr, set);
      for (std::size_t i = 0; i < starts.size(); ++i)
        CHECK(batch.get(i) == Trajectory(steppings[i], starts[i], 0.3).state_at(0.3));
    }
    std::vector<State> last(starts.size());
    for_each_run(steppings, starts, 1.2,
                 [&](std::size_t i, const StepRun& run) { last[i] = run.state(run.last); });
    for (std::size_t i = 0; i < starts.size(); ++i)
      CHECK(last[i] == Trajectory(steppings[i], starts[i], 1.2).state_at(1.2));
  }
}

TEST_CASE("The small-angle model is a sum of normal modes, at any size") {
  const Chain chain{{1, 1}, {1, 1}, 9.81, LinkKind::point, ModelKind::small_angle};
  const Trajectory motion({chain_system(chain)}, {1, 0, 0, 0}, 5);
  const double slow = std::cos(5 * std::sqrt((2 - std::sqrt(2.0)) * 9.81));
  const double fast = std::cos(5 * std::sqrt((2 + std::sqrt(2.0)) * 9.81));
  CHECK(largest_difference(motion.coordinates_at(5), {(slow + fast) / 2, (slow - fast) / std::sqrt(2.0)}) <
        1e-9);
  CHECK(motion.energy_error() < 1e-10);
}

TEST_CASE("Phases and the small-angle model hold in the ledger and the exact method") {
  std::mt19937 random(17);
  for (const ModelKind model : {ModelKind::full, ModelKind::small_angle}) {
    Reference pendulum = forced_pendulum(random, 2);
    pendulum.chain.model = model;
    const Trajectory motion({pendulum.system(), 2e-4}, pendulum.start, 0.5);
    const Stepping grid{pendulum.system(), 0.01};
    CHECK(motion.energy_error() < 1e-9);
    CHECK(largest_difference(taylor_trajectory(grid, pendulum.start, 0.5, {60, 60}).coordinates_at(0.5),
                             motion.coordinates_at(0.5)) < 1e-9);
  }
}

TEST_CASE("A spectrum peaks at a sinusoid's frequency and amplitude") {
  const Window window = GENERATE(Window::hann, Window::blackman, Window::rectangular);
  std::vector<double> samples(3000);
  for (std::size_t i = 0; i < samples.size(); ++i)
    samples[i] = 7 + 0.3 * std::sin(2 * pi * 1.2345 * 0.01 * static_cast<double>(i) + 1);
  const Spectrum spectrum = spectrum_of(samples, 0.01, window, 0.002);
  const auto peak = std::ranges::max_element(spectrum.amplitudes);
  CHECK(*peak == Approx(0.3).epsilon(0.01));
  CHECK(static_cast<double>(peak - spectrum.amplitudes.begin()) * spectrum.spacing ==
        Approx(1.2345).margin(0.001));
}
