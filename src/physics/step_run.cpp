#include "physics/step_run.hpp"

#include <algorithm>
#include <vector>

#include "physics/hermite.hpp"

namespace pendula {

State StepRun::state(std::int64_t step) const {
  State state(state_size);
  for (std::size_t i = 0; i < state_size; ++i) state[i] = number(step, i);
  return state;
}

State StepRun::state_at(double time) const {
  const StepTime when(time, stepping.step);
  return when.share == 0 ? state(when.index)
                         : state_between(stepping, when, state(when.index), state(when.index + 1));
}

void for_each_run(std::span<const Stepping> steppings, std::span<const State> starts, double end,
                  const std::function<void(std::size_t, const StepRun&)>& visit) {
  const System& system = *steppings[0].system;
  Batch batch(system.state_size(), starts.size());
  for (std::size_t i = 0; i < starts.size(); ++i) batch.set(i, steppings[i].system->begun(starts[i]));
  const std::size_t width = system.state_size() * batch.stride();
  const std::int64_t total = StepTime(end, steppings[0].step).steps_needed();
  // Few enough to stay in the processor's cache.
  const std::int64_t chunk = std::min<std::int64_t>(steps_per_chunk(system), 1024);
  std::vector<double> history(width * (chunk + 1));
  for (std::int64_t first = 0; first < total; first += chunk) {
    const std::int64_t count = std::min(chunk, total - first);
    std::copy_n(batch.row(0), width, history.data());
    batch.advance(steppings, {first, count}, &history[width]);
    for (std::size_t i = 0; i < starts.size(); ++i)
      visit(i, {steppings[i], first, first + count, &history[i], batch.stride()});
  }
}

void for_each_run(const Trajectory& trajectory, double end,
                  const std::function<void(const StepRun&)>& visit) {
  const Stepping& stepping = trajectory.stepping();
  const std::int64_t total = StepTime(end, stepping.step).steps_needed();
  constexpr std::int64_t chunk = 1024;
  for (std::int64_t first = 0; first < total; first += chunk) {
    const std::int64_t last = std::min(first + chunk, total);
    std::vector<double> states;
    for (std::int64_t k = first; k <= last; ++k) {
      for (const double value : trajectory.state_at(static_cast<double>(k) * stepping.step))
        states.push_back(value);
    }
    visit({stepping, first, last, states.data(), 1});
  }
}

}  // namespace pendula
