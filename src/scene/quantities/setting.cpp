#include "scene/quantities/setting.hpp"

#include <numbers>
#include <utility>

namespace pendula {

namespace {

double si_per_unit(const Quantity& setting) { return setting.degrees ? std::numbers::pi / 180 : 1; }

}  // namespace

std::vector<Quantity> settings_of(const Structure& structure) {
  std::vector<Quantity> all;
  all.reserve(structure.state.size() + structure.parameters.size());
  for (const Variable& one : structure.state) {
    if (!one.follows) all.push_back({one, Quantity::Of::setting});
  }
  for (const Parameter& one : structure.parameters) all.push_back({one.variable, Quantity::Of::setting});
  return all;
}

bool has_setting(const Structure& structure, const Quantity& setting) {
  return structure.find_in_state(setting.variable.name()) ||
         structure.find_parameter(setting.variable.name());
}

double value_of_setting(const Quantity& setting, const Member& member) {
  const Structure& structure = member.system->structure();
  const std::string name = setting.variable.name();
  const auto index = structure.find_in_state(name);
  return (index ? member.start[*index] : member.system->parameter(structure.find_parameter(name).value())) /
         si_per_unit(setting);
}

void apply_setting(const Quantity& setting, double value, Member& member) {
  const Structure& structure = member.system->structure();
  const std::string name = setting.variable.name();
  if (const auto index = structure.find_in_state(name)) {
    member.start[*index] = value * si_per_unit(setting);
  } else {
    const Assignment assignment{structure.find_parameter(name).value(), value * si_per_unit(setting)};
    const SystemPtr before = std::exchange(member.system, member.system->with({&assignment, 1}));
    member.start = start_moved(member.start, *before, *member.system);
  }
  member.system->complete(member.start, 0);
}

}  // namespace pendula
