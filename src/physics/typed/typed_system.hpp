#pragma once

#include "physics/system.hpp"
#include "physics/typed/apparatus.hpp"

namespace pendula {

/// A pendulum whose equations are derived from where its masses are. Throws an InputError for an apparatus
/// whose expressions have a fault. Nothing is integrated until its sizes or its motion are asked for.
[[nodiscard]] SystemPtr typed_system(Apparatus apparatus, double gravity);

/// How a typed system was written, or null for any other.
[[nodiscard]] const Apparatus* apparatus_of(const System& system);

/// Of a typed system: those that none of its expressions uses.
[[nodiscard]] const std::vector<std::string>& unused_parameters(const System& system);

}  // namespace pendula
