#include "resolve/starts.hpp"

#include <cmath>

#include "physics/recorded/recorded_system.hpp"
#include "reading/pendulum/pendulum_table.hpp"
#include "resolve/measured/measured.hpp"

namespace pendula {
namespace {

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
      auto [recording, likely_fault] = read_measured(table_of_file, kind, *own.system);
      State first = recording.state_at(0);
      return known[index] = {recorded_system(own.system, std::move(recording)), std::move(first),
                             likely_fault};
    }

    HandedStart handed;
    if (const auto lender = own.start_from ? own.start_from : own.like) {
      const State& lent = start_of(*lender).state;
      const auto middle = lent.begin() + std::ssize(lent) / 2;
      handed = {{lent.begin(), middle}, {middle, lent.end()}};
    }
    if (own.mode) {
      handed.coordinates = mode_coordinates(*own.system, *own.mode);
      if (handed.coordinates.empty())
        table.fail(pendulum_keys().mode, "names a normal mode that this pendulum does not have");
    }
    return known[index] = {own.system, kind.read_start(table, *own.system, handed)};
  }
};

}  // namespace

std::vector<ResolvedStart> resolve_starts(const std::vector<Table>& tables,
                                          const std::vector<WrittenPhysics>& written) {
  StartResolver resolver{tables, written};
  for (std::size_t i = 0; i < tables.size(); ++i) resolver.start_of(i);
  return std::move(resolver.known);
}

std::vector<double> mode_coordinates(const System& system, const ModeStart& mode) {
  const std::vector<NormalMode> modes = system.normal_modes();
  if (mode.index >= modes.size()) return {};
  std::vector<double> coordinates = modes[mode.index].shape;
  // The last digits depend on Eigen's version, and a motion must not.
  for (double& value : coordinates) value = mode.amplitude * (std::round(value * 0x1p30) * 0x1p-30);
  return coordinates;
}

}  // namespace pendula
