#pragma once

#include "physics/integrate.hpp"

namespace pendula {

/// A Batch's numbers: a row of `stride` for each angle and then each rate, of which `count` are in use.
struct Rows {
  double* values;
  std::size_t stride;
  std::size_t count;
};

/// lanes.cpp is compiled once for each vector instruction set, and defines this for that set.
template <InstructionSet Set>
void advance_lanes(const Stepping& stepping, StepRange steps, Rows rows);

}  // namespace pendula
