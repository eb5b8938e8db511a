#pragma once

#include "physics/system.hpp"

namespace pendula {

/// A chain of one link whose kind is a string, with the memory that lets it go slack and wrap round pegs. It
/// moves only with_events().
[[nodiscard]] SystemPtr string_system(SystemPtr chain);

}  // namespace pendula
