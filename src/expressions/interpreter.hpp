#pragma once

#include <span>

#include "expressions/program.hpp"

namespace pendula {

/// The one evaluator. A register is a row of `width` doubles, which `Packs` takes `Packs::size` at a time.
template <class Packs, class Width>
[[gnu::always_inline]] inline void interpret(std::span<const Instruction> instructions, double* registers,
                                             Width width) {
  using Form = Instruction::Form;
  for (const Instruction& instruction : instructions) {
    double* to = registers + instruction.to * width;
    const double* a = registers + instruction.a * width;
    double* b = registers + instruction.b * width;
    const double* c = registers + instruction.c * width;
    const auto each = [&](const auto& result) {
      for (std::size_t i = 0; i < width; i += Packs::size)
        Packs::store(to + i, result(Packs::load(a + i), Packs::load(b + i), Packs::load(c + i)));
    };
    const auto one_by_one = [&](Op op) {
      for (std::size_t i = 0; i < width; ++i) to[i] = result_of(op, a[i], b[i], c[i]);
    };
    switch (instruction.form) {
      case Form::product_plus: each([](auto x, auto y, auto z) { return x * y + z; }); continue;
      case Form::product_minus: each([](auto x, auto y, auto z) { return x * y - z; }); continue;
      case Form::minus_product: each([](auto x, auto y, auto z) { return z - x * y; }); continue;
      case Form::sin_cos:
        for (std::size_t i = 0; i < width; i += Packs::size) {
          const auto [sin, cos] = Packs::sin_cos(Packs::load(a + i));
          Packs::store(to + i, sin);
          Packs::store(b + i, cos);
        }
        continue;
      case Form::plain: break;
    }
    switch (instruction.op) {
      case Op::add: each([](auto x, auto y, auto) { return x + y; }); break;
      case Op::subtract: each([](auto x, auto y, auto) { return x - y; }); break;
      case Op::multiply: each([](auto x, auto y, auto) { return x * y; }); break;
      case Op::divide: each([](auto x, auto y, auto) { return x / y; }); break;
      case Op::negate: each([](auto x, auto, auto) { return x * -1.0; }); break;
      case Op::sqrt: each([](auto x, auto, auto) { return Packs::sqrt(x); }); break;
      default: one_by_one(instruction.op);
    }
  }
}

}  // namespace pendula
