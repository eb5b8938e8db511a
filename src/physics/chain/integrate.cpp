#include "physics/chain/integrate.hpp"

#include <algorithm>

#include "physics/chain/stepper.hpp"

namespace pendula {

void advance(const Chain& chain, Scheme scheme, StepRange steps, double* state, double* history) {
  with_link_count(chain.links(), [&](auto links) {
    take_steps(Stepper<double, decltype(links)::value>(chain, scheme), steps, state, history);
  });
}

void advance_compensated(const Chain& chain, double step, StepRange steps, double* state, double* lost) {
  with_link_count(chain.links(), [&](auto links) {
    take_compensated_steps(Stepper<double, decltype(links)::value>(chain, {step}), steps, state, lost);
  });
}

Accelerator accelerator(const Chain& chain) { return ModelAccelerator<Model<double>>(chain); }

std::vector<double> momenta(const Chain& chain, std::span<const double> state) {
  const Model<double> model(chain);
  const Eigen::Index n = model.links();
  std::vector<double> all(chain.links());
  for (Eigen::Index i = 0; i < n; ++i) {
    for (Eigen::Index j = 0; j < n; ++j) {
      all[i] += model.inertia()(std::max(i, j), std::min(i, j)) *
                (chain.linear() ? 1 : sin_cos(state[i] - state[j]).cos) * state[n + j];
    }
  }
  return all;
}

}  // namespace pendula
