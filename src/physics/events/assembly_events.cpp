#include "physics/events/assembly_events.hpp"

#include <algorithm>
#include <cmath>
#include "physics/events/event_run.hpp"

namespace pendula {
namespace {

/// A part's own watch knows nothing of events, so it starts afresh after each, and rests while anything is
/// held.
class EventWatch final : public Watch {
 public:
  EventWatch(const AssemblyEvents& events, std::span<const std::size_t> regimes, double step, State start,
             std::int64_t first_step)
      : events_(events), regimes_(regimes), step_(step), steps_(first_step), state_(std::move(start)) {}

  Findings record(std::span<const double> state) override {
    const State before = state_;
    log_.clear();
    stepper_(state_.data(), static_cast<double>(steps_) * step_, static_cast<double>(steps_ + 1) * step_,
             &log_);
    const auto is_held = [&](std::size_t regime) { return before[regime] != 0 || state[regime] != 0; };
    Findings all;
    const bool is_free = log_.empty() && std::ranges::none_of(regimes_, is_held);
    for (std::size_t p = 0; p < watches_.size(); ++p) {
      const System& system = *events_.assembly.parts[p].system;
      const auto own = [&](std::span<const double> whole) {
        return whole.subspan(events_.offset_of(p), 2 * system.coordinate_count());
      };
      if (!is_free) watches_[p].reset();
      if (!is_free || system.hazards() == nullptr) continue;
      if (!watches_[p])
        watches_[p] = system.hazards()->watch(step_, {own(before).begin(), own(before).end()}, steps_);
      const Findings found = watches_[p]->record(own(state));
      all = {found.error <= all.error ? all.error : found.error, all.sudden_work + found.sudden_work};
    }
    std::ranges::copy(state, state_.begin());
    ++steps_;
    return all;
  }

 private:
  const AssemblyEvents& events_;
  std::span<const std::size_t> regimes_;
  double step_;
  std::int64_t steps_;
  State state_;
  EventStepper stepper_ = events_.stepper();
  std::vector<Firing> log_;
  std::vector<std::unique_ptr<Watch>> watches_{events_.assembly.parts.size()};
};

}  // namespace

AssemblyEvents::AssemblyEvents(Assembly its_assembly) : assembly(std::move(its_assembly)) {
  const Machine machine(assembly);
  state_size_ = machine.state_size;
  heat_ = machine.parts[0].mechanism->layout.heat();
  for (const Machine::Part& part : machine.parts) offsets_.push_back(part.offset);
  offsets_.push_back(state_size_ - 1 - 2 * assembly.contacts.size());
  for (const Machine::Row& row : machine.rows) regimes_.push_back(row.memory);
}

State AssemblyEvents::share_of(std::span<const double> state, std::size_t part) const {
  State own(state.data() + offsets_[part], state.data() + offsets_[part + 1]);
  own.push_back(0);
  return own;
}

State AssemblyEvents::begun(State start, double time) const {
  return EventRun(assembly).begun(std::move(start), time);
}

EventStepper AssemblyEvents::stepper() const {
  return [run = std::make_shared<EventRun>(assembly)](double* state, double from, double to,
                                                      std::vector<Firing>* log) {
    run->advance(state, from, to, log);
  };
}

Accelerator AssemblyEvents::accelerator() const {
  return
      [run = std::make_shared<EventRun>(assembly)](const double* state, double time, double* accelerations) {
        std::ranges::copy(run->rates(state, time, 0).accelerations, accelerations);
      };
}

void AssemblyEvents::advance(Scheme scheme, StepRange steps, Rows rows, double* history) const {
  if (scheme.method != Method::rk4)
    throw InputError(R"(a pendulum with events, a string or dry friction needs method = "rk4")");
  EventRun run(assembly);
  State state(state_size_);
  for (std::size_t member = 0; member < rows.count; ++member) {
    const auto store = [&](double* to) {
      for (std::size_t i = 0; i < state_size_; ++i) to[i * rows.stride + member] = state[i];
    };
    for (std::size_t i = 0; i < state_size_; ++i) state[i] = rows.values[i * rows.stride + member];
    for (std::int64_t k = 0; k < steps.count; ++k) {
      run.advance(state.data(), static_cast<double>(steps.first + k) * scheme.step,
                  static_cast<double>(steps.first + k + 1) * scheme.step, nullptr);
      if (history != nullptr) store(history + k * state_size_ * rows.stride);
    }
    store(rows.values);
  }
}

bool AssemblyEvents::same_regime(std::span<const double> a, std::span<const double> b) const {
  return std::ranges::all_of(regimes_, [&](std::size_t regime) { return a[regime] == b[regime]; });
}

std::vector<FiringSource> AssemblyEvents::sources() const {
  const Machine machine(assembly);
  std::vector<FiringSource> all;
  for (const Machine::Row& row : machine.rows) {
    FiringSource& source = all.emplace_back();
    if (row.kind != Limit::Kind::trigger && row.kind != Limit::Kind::friction)
      source.name = machine.name_of(row);
    if (row.kind == Limit::Kind::event)
      source.where = machine.parts[row.part].mechanism->limits[row.index].where;
  }
  return all;
}

bool AssemblyEvents::has_hazards() const {
  return std::ranges::any_of(assembly.parts,
                             [](const Assembly::Part& part) { return part.system->hazards() != nullptr; });
}

void AssemblyEvents::look_ahead(const State& state, Span span, const Monitor& monitor) const {
  if (const Hazards* first = assembly.parts[0].system->hazards())
    first->look_ahead(state, {span.from, span.from}, monitor);
  if (span.to <= span.from) return;
  constexpr double step = 0x1p-12;
  const auto first_step = static_cast<std::int64_t>(span.from / step);
  State now = state.size() < state_size_ ? begun(state, span.from) : state;
  const std::unique_ptr<Watch> watching = watch(step, now, first_step);
  EventRun run(assembly);
  for (std::int64_t k = first_step; static_cast<double>(k) * step < span.to; ++k) {
    if (monitor && k % 1024 == 0)
      monitor((static_cast<double>(k) * step - span.from) / (span.to - span.from));
    run.advance(now.data(), static_cast<double>(k) * step, static_cast<double>(k + 1) * step, nullptr);
    if (std::isnan(watching->record(now).error)) return;
  }
}

std::unique_ptr<Watch> AssemblyEvents::watch(double step, const State& start, std::int64_t first_step) const {
  return std::make_unique<EventWatch>(*this, regimes_, step, start, first_step);
}

const Roughness* AssemblyEvents::roughness() const {
  for (const Assembly::Part& part : assembly.parts) {
    if (const Roughness* own = roughness_in(*part.system)) return own;
  }
  return nullptr;
}

}  // namespace pendula
