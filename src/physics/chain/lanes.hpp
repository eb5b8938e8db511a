#pragma once

#include <span>

#include "physics/chain/chain.hpp"

namespace pendula {

/// With one chain for all the states, or one for each. lanes.cpp is compiled once for each vector instruction
/// set, and defines this for that set.
template <InstructionSet Set>
void advance_lanes(std::span<const Chain* const> chains, Scheme scheme, StepRange steps, Rows rows,
                   double* history);

}  // namespace pendula
