#pragma once

#include <vector>
#include "keys/table.hpp"
#include "reading/pendulum/written_physics.hpp"

namespace pendula {

/// Gives each string the pegs that it can meet.
void add_pegs(const std::vector<Table>& pegs, const Scene& scene, std::vector<WrittenPhysics>& written);

/// Once the pendulums have their members, refuses a peg that a bob would hit.
void check_pegs(const std::vector<Table>& pegs, const Scene& scene);

}  // namespace pendula
