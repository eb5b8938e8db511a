#pragma once

#include <string>

#include "physics/structure.hpp"

namespace pendula {

/// A variable with a name that a scene has made up. It is drawn as a textbook would set it: `theta1_dot` as a
/// theta with a dot above and a 1 below, and a word as it is.
[[nodiscard]] Variable made_up_variable(const std::string& name, const std::string& unit);

}  // namespace pendula
