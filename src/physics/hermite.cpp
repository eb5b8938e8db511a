#include "physics/hermite.hpp"

namespace pendula {

State Hermite::operator()(const State& from, const std::vector<double>& from_alpha, const State& to,
                          const std::vector<double>& to_alpha) const {
  State state = from;
  for (std::size_t i = 0; i < state.theta.size(); ++i) {
    state.theta[i] = (*this)(from.theta[i], from.omega[i], to.theta[i], to.omega[i]);
    state.omega[i] = (*this)(from.omega[i], from_alpha[i], to.omega[i], to_alpha[i]);
  }
  return state;
}

State state_between(const Stepping& stepping, StepTime when, const State& before, const State& after) {
  if (when.share == 0) return before;
  const auto index = static_cast<double>(when.index);
  return Hermite(when.share, stepping.step)(
      before, accelerations(stepping.chain, before, index * stepping.step), after,
      accelerations(stepping.chain, after, (index + 1) * stepping.step));
}

}  // namespace pendula
