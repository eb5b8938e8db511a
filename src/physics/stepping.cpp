#include "physics/stepping.hpp"

#include <algorithm>
#include "physics/taylor/taylor_rows.hpp"

namespace pendula {

std::int64_t steps_per_chunk(const System& system) {
  const auto n = static_cast<std::int64_t>(system.coordinate_count());
  const auto memory = static_cast<std::int64_t>(system.state_size()) - 2 * n;
  return std::max<std::int64_t>(1, 2'000'000 / (n * n * n + 20 * n * n + 100 * n + 100 * memory));
}

void for_each_step(const Stepping& stepping, State start, std::int64_t steps, const Monitor& monitor,
                   const std::function<bool(std::int64_t, const double*)>& visit, std::int64_t taken) {
  start = stepping.system->begun(std::move(start));
  const std::int64_t chunk = std::min(steps, steps_per_chunk(*stepping.system));
  std::vector<double> history(start.size() * chunk);
  for (std::int64_t first = taken; first < steps; first += chunk) {
    if (monitor) monitor(static_cast<double>(first) / static_cast<double>(steps));
    const std::int64_t count = std::min(chunk, steps - first);
    stepping.advance({first, count}, start.data(), history.data());
    for (std::int64_t k = 0; k < count; ++k) {
      if (!visit(first + k + 1, &history[k * start.size()])) return;
    }
  }
}

Batch::Batch(std::size_t state_size, std::size_t count)
    : state_size_(state_size),
      count_(count),
      stride_((count + widest_lanes - 1) / widest_lanes * widest_lanes),
      values_(state_size * stride_) {}

State Batch::get(std::size_t index) const {
  State state(state_size_);
  for (std::size_t i = 0; i < state_size_; ++i) state[i] = row(i)[index];
  return state;
}

void Batch::set(std::size_t index, const State& state) {
  for (std::size_t i = 0; i < state_size_; ++i) values_[i * stride_ + index] = state[i];
}

void Batch::remove(std::size_t index) {
  const std::size_t size = nodes_.size() / count_;
  --count_;
  std::copy_n(nodes_.end() - static_cast<std::ptrdiff_t>(size), index < count_ ? size : 0,
              nodes_.data() + index * size);
  nodes_.resize(count_ * size);
  for (std::size_t i = 0; i < state_size_; ++i) values_[i * stride_ + index] = row(i)[count_];
}

void Batch::advance(std::span<const SystemPtr> systems, Scheme scheme, StepRange steps, double* history) {
  const System& first = *systems[0];
  if (scheme.method == Method::taylor) {
    TaylorRows{systems, scheme, rows(), instruction_sets().back()}.advance(scheme.step, steps, nodes_,
                                                                           history);
  } else if (std::ranges::all_of(systems.subspan(1),
                                 [&](const SystemPtr& other) { return first.steps_beside(*other); })) {
    first.advance_rows(systems, scheme, steps, rows(), history, instruction_sets().back());
  } else {
    first.System::advance_rows(systems, scheme, steps, rows(), history, InstructionSet::scalar);
  }
}

void Batch::advance(std::span<const Stepping> steppings, StepRange steps, double* history,
                    InstructionSet set) {
  const Stepping& first = steppings[0];
  // One that threads share is not copied, since they would all write to its count.
  std::vector<SystemPtr> systems;
  for (std::size_t i = 0; steppings.size() > 1 && i < steppings.size(); ++i)
    systems.push_back(steppings[i].system);
  const auto own = systems.empty() ? std::span(&first.system, 1) : std::span<const SystemPtr>(systems);
  first.is_adaptive()
      ? TaylorRows{own, first.scheme(), rows(), set}.advance(first.step, steps, nodes_, history)
      : first.system->advance_rows(own, first.scheme(), steps, rows(), history, set);
}

void Batch::advance_to(std::span<const SystemPtr> systems, Scheme scheme, double time) {
  TaylorRows{systems, scheme, rows(), instruction_sets().back()}.advance(time, {0, 1}, nodes_, nullptr);
}

std::vector<double> Batch::first_flips(std::span<const SystemPtr> systems, Scheme scheme, double end,
                                       const Monitor& monitor) {
  return TaylorRows{systems, scheme, rows(), instruction_sets().back()}.first_flips(end, monitor);
}

}  // namespace pendula
