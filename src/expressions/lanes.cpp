#include "expressions/interpreter.hpp"
#include "expressions/register.hpp"

namespace pendula {
namespace {

struct VectorPacks {
  static constexpr std::size_t size = Register::size;

  static Register load(const double* from) { return Register::load_unaligned(from); }
  static void store(double* to, const Register& values) { values.store_unaligned(to); }
  static Register sqrt(const Register& values) { return xsimd::sqrt(values); }
  static SinCos<Register> sin_cos(const Register& angles) {
    const auto both = register_sin_cos(angles);
    return {both.x, both.y};
  }
};

}  // namespace

template <InstructionSet Set>
[[gnu::flatten]] void interpret_lanes(std::span<const Instruction> instructions, double* registers,
                                      std::size_t width) {
  interpret<VectorPacks>(instructions, registers, width);
}

template void interpret_lanes<this_set>(std::span<const Instruction>, double*, std::size_t);

}  // namespace pendula
