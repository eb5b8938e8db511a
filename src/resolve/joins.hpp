#pragma once

#include <vector>

#include "keys/table.hpp"
#include "scene/scene.hpp"

namespace pendula {

/// Makes one system of each set of pendulums that these tables join.
void join_pendulums(const std::vector<Table>& springs, const std::vector<Table>& collisions, Scene& scene);

}  // namespace pendula
