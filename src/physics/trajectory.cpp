#include "physics/trajectory.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include <optional>
#include "physics/hermite.hpp"
#include "physics/recorded/recording.hpp"
#include "physics/taylor/taylor_lanes.hpp"

namespace pendula {

Integrator::Integrator(const Stepping& stepping, const State& start)
    : stepping_(stepping),
      ledger_(stepping, start),
      last_(stepping.system->begun(start)),
      result_{{}, stepping.is_adaptive() ? first_node(*stepping.system, start) : last_} {}

bool Integrator::is_past(double end) const {
  return result_.summary.steps > StepTime(end, stepping_.step).steps_needed();
}

void Integrator::advance_adaptively(std::int64_t steps, const Monitor& monitor) {
  std::vector<double>& nodes = result_.states;
  TaylorLanes lanes(*stepping_.system, stepping_.scheme());
  lanes.set_node(0, &nodes[nodes.size() - lanes.node_size()]);
  lanes.take_step();
  for (std::int64_t k = result_.summary.steps + 1; k <= steps; ++k) {
    if (monitor && k % 1024 == 0) monitor(static_cast<double>(k) / static_cast<double>(steps));
    const double time = static_cast<double>(k) * stepping_.step;
    for (; !lanes.has_failed(0) && lanes.to(0) <= time; lanes.take_step()) {
      for (std::size_t i = 0; i < lanes.node_size(); ++i) nodes.push_back(lanes.end(0, i));
    }
    if (!lanes.has_failed(0)) ledger_.record(lanes.state_at(time).data());
    if (lanes.has_failed(0) || std::isnan(ledger_.error())) throw Diverged(time);
  }
  result_.summary = {steps, 1, ledger_.error()};
}

void Integrator::advance_to(double end, std::size_t most_bytes, const Monitor& monitor) {
  std::vector<double>& kept = result_.states;
  const std::size_t width = last_.size();
  const auto steps = std::max<std::int64_t>(1, StepTime(end, stepping_.step).steps_needed());
  if (stepping_.is_adaptive()) return advance_adaptively(steps, monitor);
  const auto thinning =
      1 + static_cast<std::int64_t>(steps * width * sizeof(double) / most_bytes) / result_.summary.stride;
  const std::int64_t stride = thinning * result_.summary.stride;
  const std::size_t count = result_.summary.steps / stride + 1;
  for (std::size_t i = 1; thinning > 1 && i < count; ++i)
    std::copy_n(&kept[i * thinning * width], width, &kept[i * width]);
  kept.resize(count * width);
  kept.reserve(width * (steps / stride + 1));
  const auto keep = [&](std::int64_t taken, const double* state) {
    ledger_.record(state);
    if (std::isnan(ledger_.error())) throw Diverged(static_cast<double>(taken) * stepping_.step);
    if (taken % stride == 0) kept.insert(kept.end(), state, state + width);
    if (taken == steps) last_.assign(state, state + width);
    return true;
  };
  pendula::for_each_step(stepping_, last_, steps, monitor, keep, result_.summary.steps);
  result_.summary = {steps, stride, ledger_.error()};
}

Trajectory::Trajectory(Stepping stepping, const State& start, double end, std::size_t most_bytes,
                       const Monitor& monitor)
    : stepping_(std::move(stepping)) {
  Integrator integrator(stepping_, start);
  integrator.advance_to(end, most_bytes, monitor);
  integration_ = std::make_shared<Integration>(std::move(integrator).result());
}

Integration integration_of(const Stepping& stepping, std::vector<double> states) {
  const std::size_t width = stepping.system->state_size();
  const auto steps = static_cast<std::int64_t>(states.size() / width) - 1;
  EnergyLedger ledger(stepping, {states.data(), states.data() + width});
  for (std::int64_t k = 1; k <= steps; ++k) ledger.record(&states[k * width]);
  return {{steps, 1, ledger.error()}, std::move(states)};
}

double Trajectory::end() const {
  return integration_ ? static_cast<double>(integration_->summary.steps) * stepping_.step : given_.end;
}

StepTime Trajectory::step_at(double time) const {
  // The slack is for the rounding of a time that is meant to be the end.
  if (time > end() + stepping_.step)
    throw std::out_of_range("the motion is needed at " + std::to_string(time) +
                            " s, but was computed only up to " + std::to_string(end()) + " s");
  return {std::clamp(time, 0.0, end()), stepping_.step};
}

const double* Trajectory::around(std::int64_t index, std::vector<double>& spare) const {
  const std::size_t width = system().state_size();
  const std::int64_t stride = integration_->summary.stride;
  const double* kept = &integration_->states[index / stride * width];
  if (stride == 1) return kept;
  spare.resize(2 * width);
  std::copy_n(kept, width, spare.data());
  stepping_.advance({index - index % stride, index % stride}, spare.data());
  std::copy_n(spare.data(), width, &spare[width]);
  stepping_.advance({index, 1}, &spare[width]);
  return spare.data();
}

State Trajectory::adaptive_state_at(double time) const {
  // Samples mostly come in runs, which one expansion serves.
  thread_local std::weak_ptr<const Integration> owner;
  thread_local std::optional<TaylorLanes> lanes;
  const bool is_ours = lanes && owner.lock() == integration_;
  if (!is_ours) lanes.emplace(system(), stepping_.scheme());
  TaylorLanes& own = lanes.value();
  if (!is_ours || time < own.from(0) || time >= own.to(0)) {
    owner = integration_;
    const std::vector<double>& nodes = integration_->states;
    const std::size_t size = own.node_size();
    std::size_t low = 0;
    for (std::size_t high = nodes.size() / size; high - low > 1;)
      (nodes[((low + high) / 2 + 1) * size - 1] <= time ? low : high) = (low + high) / 2;
    own.set_node(0, &nodes[low * size]);
    own.take_step();
  }
  return own.state_at(time);
}

State Trajectory::state_at(double time) const {
  if (given_.state) return given_.state(time);
  const StepTime when = step_at(time);
  if (stepping_.is_adaptive()) return adaptive_state_at(std::clamp(time, 0.0, end()));
  const std::size_t width = system().state_size();
  std::vector<double> spare;
  const double* before = around(when.index, spare);
  if (when.share == 0) return {before, before + width};
  return state_between(stepping_, when, {before, width}, {before + width, width});
}

std::vector<double> Trajectory::coordinates_at(double time) const {
  if (given_.coordinates) return given_.coordinates(time);
  if (system().events() != nullptr || stepping_.is_adaptive()) {
    State state = state_at(time);
    state.resize(system().placing_size());
    return state;
  }
  const StepTime when = step_at(time);
  const std::size_t n = system().coordinate_count();
  std::vector<double> spare;
  const double* before = around(when.index, spare);
  std::vector<double> all(before, before + n);
  if (when.share == 0) return all;
  const double* after = before + 2 * n;
  const Hermite between(when.share, stepping_.step);
  for (std::size_t i = 0; i < n; ++i) all[i] = between(before[i], before[n + i], after[i], after[n + i]);
  return all;
}

std::vector<double> Trajectory::states_at(std::span<const double> times, std::size_t width) const {
  std::vector<double> all(times.size() * width);
  double* out = all.data();
  if (given_.state || system().events() != nullptr || stepping_.is_adaptive()) {
    for (const double time : times) out = std::copy_n(state_at(time).begin(), width, out);
    return all;
  }
  const std::size_t n = system().coordinate_count();
  const Accelerator accelerate = system().accelerator();
  // At both ends of step `known`.
  std::vector<double> slopes(2 * n);
  std::vector<double> spare;
  const double* before = nullptr;
  std::int64_t known = -2;
  for (const double time : times) {
    const StepTime when = step_at(time);
    if (when.share == 0) {
      out = std::copy_n(state_at(time).begin(), width, out);
      continue;
    }
    if (when.index != known) {
      before = around(when.index, spare);
      const auto index = static_cast<double>(when.index);
      if (width > n) {
        when.index == known + 1 ? void(std::copy_n(&slopes[n], n, slopes.data()))
                                : accelerate(before, index * stepping_.step, slopes.data());
        accelerate(before + 2 * n, (index + 1) * stepping_.step, &slopes[n]);
      }
      known = when.index;
    }
    const double* after = before + 2 * n;
    const Hermite between(when.share, stepping_.step);
    for (std::size_t i = 0; i < width; ++i)
      *out++ = i < n ? between(before[i], before[n + i], after[i], after[n + i])
                     : between(before[i], slopes[i - n], after[i], slopes[i]);
  }
  return all;
}

Rates Trajectory::rates_at(double time) const {
  return given_.rates ? given_.rates(time) : Rates{accelerations(system(), state_at(time), time)};
}

Trajectory part_of(const std::shared_ptr<const Trajectory>& whole, const SystemPtr& part) {
  const Whole* own = part->whole();
  return {whole->stepping().of(part),
          Trajectory::Given{[=](double time) { return own->share_of(whole->coordinates_at(time)); },
                            [=](double time) { return own->share_of(whole->state_at(time)); },
                            [=](double time) { return own->rates_in(whole->state_at(time), time); },
                            whole->energy_error(), whole->end()}};
}

void Trajectory::for_each_step(const std::function<void(std::int64_t, const State&)>& visit) const {
  const double last =
      std::min(end(), system().recording() != nullptr ? system().recording()->end() : INFINITY);
  const std::int64_t steps = StepTime(last, stepping_.step).index;
  State state = state_at(0);
  for (std::int64_t k = 0; k <= steps; ++k) {
    // The steps that were not kept are taken again one by one, and not each from the last that was.
    if (k > 0 && integration_ && k % integration_->summary.stride != 0) {
      stepping_.advance({k - 1, 1}, state.data());
    } else {
      state = state_at(static_cast<double>(k) * stepping_.step);
    }
    visit(k, state);
  }
}

}  // namespace pendula
