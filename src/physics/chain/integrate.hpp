#pragma once

#include <span>
#include <vector>

#include "physics/chain/chain.hpp"

// The chain's kernel on doubles. See System for what each call does.

namespace pendula {

void advance(const Chain& chain, Scheme scheme, StepRange steps, double* state, double* history);

void advance_compensated(const Chain& chain, double step, StepRange steps, double* state, double* lost);

[[nodiscard]] Accelerator accelerator(const Chain& chain);

/// The momentum conjugate to each angle, M ω, as seen from the pivot.
[[nodiscard]] std::vector<double> momenta(const Chain& chain, std::span<const double> state);

}  // namespace pendula
