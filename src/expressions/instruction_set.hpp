#pragma once

#include <cstddef>
#include <type_traits>
#include <vector>

namespace pendula {

enum class InstructionSet { scalar, sse2, avx, avx512, neon };

/// The most doubles that a kernel for any of them takes at once.
constexpr std::size_t widest_lanes = 16;

/// Those that this processor has, fastest last.
[[nodiscard]] const std::vector<InstructionSet>& instruction_sets();

/// Calls body(the set as a constant) if it is one of this processor's vector sets, and says whether it was.
template <class Body>
bool with_vector_set(InstructionSet set, [[maybe_unused]] const Body& body) {
  using enum InstructionSet;
#if defined(__x86_64__)
  if (set == sse2) body(std::integral_constant<InstructionSet, sse2>());
  if (set == avx) body(std::integral_constant<InstructionSet, avx>());
  if (set == avx512) body(std::integral_constant<InstructionSet, avx512>());
#elif defined(__aarch64__)
  if (set == neon) body(std::integral_constant<InstructionSet, neon>());
#endif
  return set != scalar;
}

/// How many doubles the chain's and the Taylor kernel take at once: two registers.
[[nodiscard]] constexpr std::size_t lanes_of(InstructionSet set) {
  return set == InstructionSet::scalar   ? 1
         : set == InstructionSet::avx512 ? 16
         : set == InstructionSet::avx    ? 8
                                         : 4;
}

}  // namespace pendula
