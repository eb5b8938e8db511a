#include <algorithm>
#include <memory>

#include "expressions/interpreter.hpp"

namespace pendula {
namespace {

struct SinglePacks {
  static constexpr std::size_t size = 1;

  static double load(const double* from) { return *from; }
  static void store(double* to, double value) { *to = value; }
  static double sqrt(double value) { return std::sqrt(value); }
  static SinCos<double> sin_cos(double angle) { return pendula::sin_cos(angle); }
};

void interpret_one(std::span<const Instruction> instructions, double* registers, std::size_t /*width*/) {
  interpret<SinglePacks>(instructions, registers, std::integral_constant<std::size_t, 1>());
}

void interpret_in_turn(std::span<const Instruction> instructions, double* registers, std::size_t width) {
  interpret<SinglePacks>(instructions, registers, width);
}

auto interpreter_for(InstructionSet set) {
  auto* found = interpret_in_turn;
  with_vector_set(set, [&](auto own) { found = interpret_lanes<own>; });
  return found;
}

}  // namespace

const std::vector<InstructionSet>& instruction_sets() {
  static const std::vector<InstructionSet> sets = [] {
    std::vector<InstructionSet> found{InstructionSet::scalar};
#if defined(__x86_64__)
    found.push_back(InstructionSet::sse2);
    if (__builtin_cpu_supports("avx")) found.push_back(InstructionSet::avx);
    if (__builtin_cpu_supports("avx512f")) found.push_back(InstructionSet::avx512);
#elif defined(__aarch64__)
    found.push_back(InstructionSet::neon);
#endif
    return found;
  }();
  return sets;
}

Evaluator::Evaluator(const Program& program, std::size_t values, InstructionSet set)
    : program_(&program),
      width_(values <= 1 ? 1 : (values + widest_lanes - 1) / widest_lanes * widest_lanes),
      interpret_(width_ == 1 ? interpret_one : interpreter_for(set)),
      registers_(program.registers * width_ + widest_lanes) {
  // No load then crosses a line of the cache.
  void* start = registers_.data();
  std::size_t room = widest_lanes * sizeof(double);
  first_ = static_cast<double*>(std::align(room, sizeof(double), start, room));
  for (const auto& [place, number] : program.numbers) std::fill_n(input(place), width_, number);
}

}  // namespace pendula
