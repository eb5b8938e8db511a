#pragma once

#include "physics/chain/chain.hpp"
#include "physics/system.hpp"

namespace pendula {

[[nodiscard]] SystemPtr chain_system(Chain chain);

/// Null unless a system is a chain, whether that is on its own, measured or joined to others.
[[nodiscard]] const Chain* chain_of(const System& system);

[[nodiscard]] Drive drive_of(const Chain& chain);

/// Of all its masses, in newtons.
[[nodiscard]] double weight_of(const Chain& chain);

}  // namespace pendula
