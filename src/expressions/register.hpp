#pragma once

// The vector register of a file that is compiled once for each instruction set.

#include <sleef.h>

#include <xsimd/xsimd.hpp>

#include "expressions/instruction_set.hpp"

namespace pendula {

#if defined(PENDULA_LANES_AVX)
constexpr InstructionSet this_set = InstructionSet::avx;
using Register = xsimd::batch<double, xsimd::avx>;
constexpr auto register_sin_cos = Sleef_cinz_sincosd4_u35avx;
#elif defined(PENDULA_LANES_SSE2)
constexpr InstructionSet this_set = InstructionSet::sse2;
using Register = xsimd::batch<double, xsimd::sse2>;
constexpr auto register_sin_cos = Sleef_cinz_sincosd2_u35sse2;
#else
constexpr InstructionSet this_set = InstructionSet::neon;
using Register = xsimd::batch<double, xsimd::neon64>;
constexpr auto register_sin_cos = Sleef_cinz_sincosd2_u35advsimdnofma;
#endif

}  // namespace pendula
