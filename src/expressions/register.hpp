#pragma once

// The vector register of a file that is compiled once for each instruction set.

#include <sleef.h>

#include <xsimd/xsimd.hpp>

#include <array>
#include "expressions/instruction_set.hpp"
#include "expressions/trig.hpp"

namespace pendula {

#if defined(PENDULA_LANES_AVX512)
constexpr InstructionSet this_set = InstructionSet::avx512;
using Register = xsimd::batch<double, xsimd::avx512f>;
constexpr auto register_sin_cos = Sleef_cinz_sincosd8_u35avx512fnofma;
#elif defined(PENDULA_LANES_AVX)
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

/// Several registers side by side. A step is one long chain of dependent operations, so a single
/// register would leave the processor waiting for each result.
struct Lanes {
  static constexpr std::size_t registers = 2;
  static constexpr std::size_t width = registers * Register::size;
  std::array<Register, registers> part;

  Lanes() = default;
  explicit Lanes(double value) { part.fill(Register(value)); }
  // Left to itself, GCC copies in halves of a register, and the next whole load then stalls.
  Lanes(const Lanes& other) { *this = other; }
  Lanes& operator=(const Lanes& other) {  // NOLINT(bugprone-unhandled-self-assignment)
    for (std::size_t i = 0; i < registers; ++i) part[i] = Register(other.part[i].data);
    return *this;
  }

  template <class Make>
  static Lanes each(const Make& make) {
    Lanes result;
    for (std::size_t i = 0; i < registers; ++i) result.part[i] = make(i);
    return result;
  }
  static Lanes load(const double* from) {
    return each([&](std::size_t i) { return Register::load_unaligned(from + i * Register::size); });
  }
  void store(double* to) const {
    for (std::size_t i = 0; i < registers; ++i) part[i].store_unaligned(to + i * Register::size);
  }
};
static_assert(Lanes::width == lanes_of(this_set) && widest_lanes % Lanes::width == 0);

inline Lanes operator+(const Lanes& a, const Lanes& b) {
  return Lanes::each([&](std::size_t i) { return a.part[i] + b.part[i]; });
}
inline Lanes operator-(const Lanes& a, const Lanes& b) {
  return Lanes::each([&](std::size_t i) { return a.part[i] - b.part[i]; });
}
inline Lanes operator*(const Lanes& a, const Lanes& b) {
  return Lanes::each([&](std::size_t i) { return a.part[i] * b.part[i]; });
}
inline Lanes operator/(const Lanes& a, const Lanes& b) {
  return Lanes::each([&](std::size_t i) { return a.part[i] / b.part[i]; });
}
// With AVX-512, xsimd would subtract from zero, which loses the sign of a zero.
inline Lanes operator-(const Lanes& a) {
  return Lanes::each([&](std::size_t i) { return Register(-a.part[i].data); });
}

inline Lanes sqrt(const Lanes& a) {
  return Lanes::each([&](std::size_t i) { return xsimd::sqrt(a.part[i]); });
}

inline SinCos<Lanes> sin_cos(const Lanes& angle) {
  SinCos<Lanes> result;
  for (std::size_t i = 0; i < Lanes::registers; ++i) {
    const auto both = register_sin_cos(angle.part[i]);
    result.sin.part[i] = both.x;
    result.cos.part[i] = both.y;
  }
  return result;
}

}  // namespace pendula
