#pragma once

#include <string>
#include <vector>

#include "scene/pendulum.hpp"
#include "scene/quantities/quantity.hpp"

// The numbers of a pendulum that can be varied: its starting values, and its system's parameters.

namespace pendula {

/// In SI units and radians.
[[nodiscard]] std::vector<Quantity> settings_of(const Structure& structure);

[[nodiscard]] bool has_setting(const Structure& structure, const Quantity& setting);

/// These are in the setting's own unit, and the member must have it.
[[nodiscard]] double value_of_setting(const Quantity& setting, const Member& member);
void apply_setting(const Quantity& setting, double value, Member& member);

}  // namespace pendula
