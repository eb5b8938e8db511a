#include "reading/systems/system_keys.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/error.hpp"
#include "reading/format/key_edits.hpp"
#include "reading/systems/chain/chain_keys.hpp"
#include "reading/systems/typed/typed_keys.hpp"

namespace pendula {

std::vector<SystemKind>& system_kinds() {
  static std::vector<SystemKind> all{
      [](const SystemSections& sections) { return std::make_unique<ChainKeys>(sections); },
      [](const SystemSections& sections) { return std::make_unique<TypedKeys>(sections); }};
  return all;
}

void SystemKeys::write_coordinate(SceneText& text, const KeyPath& table, const Structure& structure,
                                  State start, std::size_t index, double value) const {
  start[index] = std::round(value * 1000) / 1000;
  write_start(text, table, structure, start, false);
}

void SystemKeys::write_nudge(SceneText& text, const KeyPath& table, const Structure& structure,
                             const State& start) const {
  State nudged = start;
  nudged[0] += 0.001;
  write_start(text, table, structure, nudged, false);
}

void SystemKeys::write_parameter(SceneText& text, const KeyPath& table, const System& system,
                                 std::size_t index) const {
  set_key(text, below(table, system.structure().parameters[index].key),
          fmt::format("{:.10g}", system.parameter(index)));
}

void SystemKeys::write_fitted_start(SceneText& text, const KeyPath& table, const Member& fitted) const {
  write_start(text, table, fitted.system->structure(), fitted.start, true);
}

void SystemKeys::write_bob_count(SceneText& /*text*/, const KeyPath& /*table*/, const Pendulum& pendulum,
                                 std::size_t /*count*/) const {
  throw InputError(
      fmt::format("this kind of pendulum cannot be given another number of {}s", pendulum.structure().noun));
}

}  // namespace pendula
