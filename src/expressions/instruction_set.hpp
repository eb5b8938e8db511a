#pragma once

#include <cstddef>
#include <vector>

namespace pendula {

enum class InstructionSet { scalar, sse2, avx, neon };

/// The most doubles that a kernel for any of them takes at once.
constexpr std::size_t widest_lanes = 8;

/// Those that this processor has, fastest last.
[[nodiscard]] const std::vector<InstructionSet>& instruction_sets();

}  // namespace pendula
