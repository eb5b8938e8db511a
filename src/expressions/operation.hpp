#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>

#include "expressions/trig.hpp"

namespace pendula {

/// All that an expression is made of. The other tests, `clamp`, `and`, `or` and `not` are written with these.
enum class Op : std::uint8_t {
  number,
  input,
  // Arithmetic.
  add,
  subtract,
  multiply,
  divide,
  negate,
  sqrt,
  // Other smooth functions.
  pow,
  sin,
  cos,
  tan,
  asin,
  acos,
  atan,
  atan2,
  exp,
  log,
  tanh,
  /// An angle, less its nearest whole turns. A scene cannot write it.
  wrap,
  // Those with a corner.
  abs,
  min,
  max,
  select,
  // Those that are constant between their jumps.
  floor,
  sign,
  less,
  less_equal,
  equal
};

constexpr bool is_smooth(Op op) { return op < Op::abs; }
constexpr bool is_switch(Op op) { return op >= Op::floor; }

/// What every operation means in doubles. A test of what is not a number gives no number, so none is hidden,
/// but the branch that `select` does not take may be anything.
[[gnu::always_inline]] inline double result_of(Op op, double a, double b, double c) {
  const auto test = [&](bool holds) { return std::isunordered(a, b) ? NAN : holds ? 1.0 : 0.0; };
  switch (op) {
    case Op::number:
    case Op::input: break;
    case Op::add: return a + b;
    case Op::subtract: return a - b;
    case Op::multiply: return a * b;
    case Op::divide: return a / b;
    case Op::negate: return -a;
    case Op::sqrt: return std::sqrt(a);
    case Op::pow: return portable::pow(a, b);
    case Op::sin: return portable::sin(a);
    case Op::cos: return portable::cos(a);
    case Op::tan: return portable::tan(a);
    case Op::asin: return portable::asin(a);
    case Op::acos: return portable::acos(a);
    case Op::atan: return portable::atan(a);
    case Op::atan2: return portable::atan2(a, b);
    case Op::exp: return portable::exp(a);
    case Op::log: return portable::log(a);
    case Op::tanh: return portable::tanh(a);
    case Op::wrap: return std::remainder(a, 2 * std::numbers::pi);
    case Op::abs: return std::abs(a);
    case Op::min: return std::isnan(b) || b < a ? b : a;
    case Op::max: return std::isnan(b) || b > a ? b : a;
    case Op::select: return std::isnan(a) ? a : a != 0 ? b : c;
    case Op::floor: return std::floor(a);
    case Op::sign: return a > 0 ? 1 : a < 0 ? -1 : a + 0.0;
    case Op::less: return test(a < b);
    case Op::less_equal: return test(a <= b);
    case Op::equal: return test(a == b);
  }
  return a;
}

}  // namespace pendula
