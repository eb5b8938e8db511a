// Times the chain's kernel, and a typed pendulum, beside a plain scalar RK4 of the double pendulum, on one
// core. Given a number of bits, it times the exact method.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdlib>

#include <numbers>
#include <string>
#include "physics/chain/chain_system.hpp"
#include "physics/stepping.hpp"
#include "physics/taylor/taylor.hpp"
#include "physics/typed/typed_system.hpp"

namespace {

using namespace pendula;
using Plain = std::array<double, 4>;

constexpr double gravity = 9.81;
constexpr double step = 0.001;
constexpr int steps = 2000;
constexpr int members = 1024;

/// The textbook equations for unit lengths and masses, with the fewest calls to the system's trigonometry.
Plain rates(const Plain& y) {
  const double sin = std::sin(y[0] - y[1]);
  const double cos = std::cos(y[0] - y[1]);
  const double upper = -sin * y[3] * y[3] - 2 * gravity * std::sin(y[0]);
  const double lower = sin * y[2] * y[2] - gravity * std::sin(y[1]);
  const double inverse = 1 / (2 - cos * cos);
  return {y[2], y[3], (upper - cos * lower) * inverse, (2 * lower - cos * upper) * inverse};
}

Plain along(const Plain& y, double h, const Plain& slope) {
  return {y[0] + h * slope[0], y[1] + h * slope[1], y[2] + h * slope[2], y[3] + h * slope[3]};
}

double start_of(int member) { return 2.6 + 1e-5 * member; }

double run_plain() {
  double sum = 0;
  for (int member = 0; member < members; ++member) {
    Plain y{start_of(member), 2.6, 0, 0};
    for (int k = 0; k < steps; ++k) {
      const Plain k1 = rates(y);
      const Plain k2 = rates(along(y, step / 2, k1));
      const Plain k3 = rates(along(y, step / 2, k2));
      const Plain k4 = rates(along(y, step, k3));
      for (int i = 0; i < 4; ++i) y[i] += step / 6 * (k1[i] + 2 * k2[i] + 2 * k3[i] + k4[i]);
    }
    sum += y[0];
  }
  return sum / members;
}

SystemPtr chain() { return chain_system({{1, 1}, {1, 1}, gravity}); }

SystemPtr typed() {
  Apparatus apparatus{.coordinates = {{"a"}, {"b"}},
                      .parameters = {{"L1", {"1"}}, {"L2", {"1"}}, {"m1", {"1"}}, {"m2", {"1"}}}};
  apparatus.bobs.push_back({{{"L1 * sin(a)"}, {"-L1 * cos(a)"}}, {{"m1"}}});
  apparatus.bobs.push_back({{{"x1 + L2 * sin(b)"}, {"y1 - L2 * cos(b)"}}, {{"m2"}}});
  return typed_system(apparatus, gravity);
}

double run_batch(const SystemPtr& system, InstructionSet set) {
  Batch batch(4, members);
  for (int member = 0; member < members; ++member) batch.set(member, {start_of(member), 2.6, 0, 0});
  batch.advance({system, step}, {0, steps}, set);
  double sum = 0;
  for (int member = 0; member < members; ++member) sum += batch.row(0)[member];
  return sum / members;
}

struct Timing {
  double steps_per_second = 0;
  double mean_angle = 0;
};

template <class Run>
Timing best_of_five(const Run& run) {
  Timing best;
  for (int attempt = 0; attempt < 5; ++attempt) {
    const auto start = std::chrono::steady_clock::now();
    best.mean_angle = run();
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
    best.steps_per_second = std::max(best.steps_per_second, double{members} * steps / took.count());
  }
  return best;
}

/// Prints the seconds that ten of a triple pendulum take at a fixed precision, and its last first angle.
void time_exact(double bits) {
  using std::numbers::pi;
  const SystemPtr triple = chain_system({{1, 1, 1}, {1, 1, 1}, standard_gravity});
  const auto start = std::chrono::steady_clock::now();
  const std::vector<double> states =
      taylor_states(*triple, {pi, pi, pi + 0.01, 0, 0, 0}, 0.125, 10, {bits, bits}, {});
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
  fmt::print("{} {}\n", took.count(), states[states.size() - 6]);
}

}  // namespace

int main(int count, char** arguments) {
  if (count > 1) {
    time_exact(std::stod(arguments[1]));
    return EXIT_SUCCESS;
  }
  const Timing plain = best_of_five(run_plain);
  fmt::print("{:<18}{:6.1f} million steps/s\n", "plain RK4, libm", plain.steps_per_second / 1e6);
  constexpr std::array names{"scalar", "SSE2", "AVX", "AVX-512", "NEON"};
  for (const InstructionSet set : instruction_sets()) {
    const Timing ours = best_of_five([&] { return run_batch(chain(), set); });
    const Timing derived = best_of_five([&] { return run_batch(typed(), set); });
    fmt::print("{:<18}{:6.1f} million steps/s, {:.1f} times; typed {:.1f}, {:.2f} of the chain's\n",
               names.at(static_cast<std::size_t>(set)), ours.steps_per_second / 1e6,
               ours.steps_per_second / plain.steps_per_second, derived.steps_per_second / 1e6,
               derived.steps_per_second / ours.steps_per_second);
    if (std::abs(ours.mean_angle - plain.mean_angle) + std::abs(derived.mean_angle - plain.mean_angle) >
        1e-9) {
      fmt::print(stderr, "they disagree: {}, {} and {}\n", ours.mean_angle, derived.mean_angle,
                 plain.mean_angle);
      return EXIT_FAILURE;
    }
  }
}
