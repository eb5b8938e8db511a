#include "physics/hermite.hpp"

namespace pendula {

void Hermite::operator()(std::span<const double> from, const double* from_accelerations,
                         std::span<const double> to, const double* to_accelerations, double* between) const {
  const std::size_t n = from.size() / 2;
  for (std::size_t i = 0; i < n; ++i) {
    between[i] = (*this)(from[i], from[n + i], to[i], to[n + i]);
    between[n + i] = (*this)(from[n + i], from_accelerations[i], to[n + i], to_accelerations[i]);
  }
}

State state_between(const Stepping& stepping, StepTime when, std::span<const double> before,
                    std::span<const double> after) {
  State state(before.begin(), before.end());
  if (when.share == 0) return state;
  const auto index = static_cast<double>(when.index);
  if (const Events* events = stepping.system->events()) {
    events->stepper()(state.data(), index * stepping.step, (index + when.share) * stepping.step, nullptr);
    return state;
  }
  const std::size_t n = state.size() / 2;
  const Accelerator accelerate = stepping.system->accelerator();
  std::vector<double> slopes(2 * n);
  accelerate(before.data(), index * stepping.step, slopes.data());
  accelerate(after.data(), (index + 1) * stepping.step, &slopes[n]);
  Hermite(when.share, stepping.step)(before, slopes.data(), after, &slopes[n], state.data());
  return state;
}

}  // namespace pendula
