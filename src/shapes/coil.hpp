#pragma once

#include "shapes/path.hpp"

namespace pendula {

/// A helix seen from a little to one side, with straight leads.
[[nodiscard]] Path coil(Point from, Point to, int turns, double radius);

}  // namespace pendula
