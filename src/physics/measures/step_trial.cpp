#include "physics/measures/step_trial.hpp"

#include <cmath>

#include "physics/energy.hpp"
#include "physics/hermite.hpp"

namespace pendula {

double seconds_kept(const Stepping& stepping, const State& start, Trial trial, const Monitor& monitor) {
  EnergyLedger ledger(stepping, start);
  double kept = trial.seconds;
  for_each_step(stepping, start, StepTime(trial.seconds, stepping.step).steps_needed(), monitor,
                [&](std::int64_t taken, const double* state) {
                  ledger.record(state);
                  if (ledger.error() < trial.tolerance) return true;
                  kept = static_cast<double>(taken - 1) * stepping.step;
                  return false;
                });
  return kept;
}

bool bound_to_fail(const Stepping& stepping, const State& start, Trial trial, const Monitor& monitor) {
  constexpr std::int64_t block = 32;
  const std::int64_t most_blocks = 30 * steps_per_chunk(*stepping.system) / block + 200;
  const double scale = EnergyLedger(stepping, start).scale();
  const std::int64_t total = StepTime(trial.seconds, stepping.step).steps_needed();
  State state = stepping.system->begun(start);
  std::vector<double> history(state.size() * block);
  // Time is counted in the steps on trial, of which each one taken here spans `stride`.
  std::int64_t now = 0;
  std::int64_t stride = 1;
  double drift = 0;
  for (std::int64_t tried = 0; tried < most_blocks && now < total; ++tried) {
    if (monitor) monitor(static_cast<double>(now) / static_cast<double>(total));
    const Stepping longer{stepping.system, stepping.step * static_cast<double>(stride)};
    EnergyLedger ledger(longer, state, now / stride);
    State next = state;
    longer.advance({now / stride, block}, next.data(), history.data());
    for (std::int64_t k = 0; k < block; ++k) ledger.record(&history[k * state.size()]);
    const double error = ledger.discrepancy() / scale;
    if (stride > 1 && !(std::abs(error) < trial.tolerance / 1000 && longer.resolves_drive())) {
      stride /= 2;
      continue;
    }
    // RK4 loses energy as the fifth power of its step, or more slowly.
    drift += error / std::pow(static_cast<double>(stride), 5);
    if (!(std::abs(drift) < trial.tolerance)) return true;
    state = std::move(next);
    now += block * stride;
    if (std::abs(error) < trial.tolerance / 100'000 && now % (2 * block * stride) == 0) stride *= 2;
  }
  return std::abs(drift) * static_cast<double>(total) > 3 * trial.tolerance * static_cast<double>(now);
}

}  // namespace pendula
