#include "resolve/starts.hpp"

#include <cmath>

#include "physics/recorded/recorded_system.hpp"
#include "reading/pendulum/pendulum_table.hpp"
#include "resolve/measured/measured.hpp"

namespace pendula {
namespace {

SystemPtr started(const SystemPtr& system, const State& start) {
  const SystemPtr sized = system->started_at(start);
  return sized ? sized : system;
}

/// A measured motion has no events, and its string is taken to be taut.
SystemPtr smooth_body(const SystemPtr& system) { return {system, &system->alone()}; }

struct StartResolver {
  const std::vector<Table>& tables;
  const std::vector<WrittenPhysics>& written;
  std::vector<ResolvedStart> known = std::vector<ResolvedStart>(tables.size());

  const ResolvedStart& start_of(std::size_t index) {
    if (known[index].system) return known[index];
    const Table& table = tables[index];
    const WrittenPhysics& own = written[index];
    const SystemKeys& kind = *pendulum_keys().kinds[own.kind];

    if (const Table table_of_file = table.table(pendulum_keys().measured); table_of_file.present()) {
      auto [recording, others, likely_fault] = read_measured(table_of_file, kind, *own.system);
      State first = recording.state_at(0);
      return known[index] = {
                 recorded_system(smooth_body(started(own.system, first)), std::move(recording), others),
                 std::move(first), likely_fault};
    }

    HandedStart handed;
    if (const auto lender = own.start_from ? own.start_from : own.like) {
      const State& lent = start_of(*lender).state;
      const auto middle = lent.begin() + std::ssize(lent) / 2;
      handed = {{lent.begin(), middle}, {middle, lent.end()}};
    }
    if (own.mode) {
      const State state = mode_state(*own.system, *own.mode);
      if (state.empty())
        table.fail(pendulum_keys().mode, "names a normal mode that this pendulum does not have");
      const auto middle = state.begin() + static_cast<std::ptrdiff_t>(own.system->coordinate_count());
      handed.coordinates = {state.begin(), middle};
      if (middle != state.end()) handed.rates = {middle, state.end()};
    }
    State start = kind.read_start(table, *own.system, handed);
    own.system->complete(start, 0);
    return known[index] = {started(own.system, start), start};
  }
};

}  // namespace

std::vector<ResolvedStart> resolve_starts(const std::vector<Table>& tables,
                                          const std::vector<WrittenPhysics>& written) {
  StartResolver resolver{tables, written};
  for (std::size_t i = 0; i < tables.size(); ++i) resolver.start_of(i);
  return std::move(resolver.known);
}

State mode_state(const System& system, const ModeStart& mode) {
  const std::vector<NormalMode> modes = system.normal_modes();
  if (mode.index >= modes.size()) return {};
  const NormalMode& own = modes[mode.index];
  // The last digits depend on Eigen's version, and a motion must not.
  const auto rounded = [](double value) { return std::round(value * 0x1p30) * 0x1p-30; };
  State state = own.shape;
  state.insert(state.end(), own.rates.begin(), own.rates.end());
  for (double& value : state) value = mode.amplitude * rounded(value);
  for (std::size_t i = 0; i < own.rest.size(); ++i) state[i] += rounded(own.rest[i]);
  return state;
}

}  // namespace pendula
