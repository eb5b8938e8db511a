#include "physics/hermite.hpp"

namespace pendula {

State state_between(const Stepping& stepping, StepTime when, const State& before, const State& after) {
  State state = before;
  if (when.share == 0) return state;
  const auto index = static_cast<double>(when.index);
  const auto alpha_before = accelerations(stepping.chain, before, index * stepping.step);
  const auto alpha_after = accelerations(stepping.chain, after, (index + 1) * stepping.step);
  const Hermite between(when.share, stepping.step);
  for (std::size_t i = 0; i < state.theta.size(); ++i) {
    state.theta[i] = between(before.theta[i], before.omega[i], after.theta[i], after.omega[i]);
    state.omega[i] = between(before.omega[i], alpha_before[i], after.omega[i], alpha_after[i]);
  }
  return state;
}

}  // namespace pendula
