#pragma once

#include <optional>

#include "physics/stepping.hpp"

// What follows from any system's Energetics.

namespace pendula {

/// What to add to a potential energy, which counts from the pivot, so that it is zero at the height `zero`.
/// Infinity stands for hanging at rest, and minus infinity or nothing for the pivot's own level.
[[nodiscard]] double energy_offset(std::optional<double> zero, Vec2 pivot, const Energetics& energetics);

/// The rate of one coordinate at which a state has this total energy, and its momentum is not negative.
/// Otherwise `least` is the least energy that any rate gives.
struct RateForEnergy {
  std::optional<double> rate;
  double least = 0;
};
[[nodiscard]] RateForEnergy rate_for_energy(const Energetics& energetics, State state, std::size_t coordinate,
                                            double total);

/// Follows a motion step by step, and finds how far its energy strays from what the work done explains. Of a
/// system that offers no energy, it sees only whether the state stays finite.
class EnergyLedger {
 public:
  /// `start` is the state after `first_step` steps.
  EnergyLedger(Stepping stepping, const State& start, std::int64_t first_step = 0);

  /// Takes the state after the next step.
  void record(const double* state);

  /// The largest discrepancy over scale(), or error that the system's Watch has found. It is not a number
  /// once a state was not finite.
  [[nodiscard]] double error() const { return worst_; }
  /// The joules that are unexplained now.
  [[nodiscard]] double discrepancy() const { return discrepancy_; }
  /// The starting kinetic energy plus Energetics::energy_scale().
  [[nodiscard]] double scale() const { return scale_; }

 private:
  void add_work(std::span<const double> now);

  Stepping stepping_;
  const Energetics* energetics_;
  const Events* events_ = stepping_.system->events();
  std::unique_ptr<Watch> watch_;
  double start_energy_ = 0;
  double scale_ = 1;
  double work_ = 0;
  double worst_ = 0;
  double discrepancy_ = 0;
  std::int64_t steps_;
  /// Where work is done: the state and the accelerations at the end of the step before.
  Accelerator accelerator_;
  State last_;
  std::vector<double> last_accelerations_;
};

}  // namespace pendula
