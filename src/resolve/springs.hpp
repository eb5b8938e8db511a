#pragma once

#include <vector>

#include "keys/table.hpp"
#include "scene/scene.hpp"

namespace pendula {

/// Makes one system of each set of pendulums that these [[spring]] tables join.
void join_by_springs(const std::vector<Table>& tables, Scene& scene);

}  // namespace pendula
