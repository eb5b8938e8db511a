#include "scene/expression.hpp"

#include <muParser.h>

#include <cmath>
#include <numbers>
#include <numeric>

#include "base/text.hpp"

namespace pendula {

std::optional<double> evaluate(std::string_view expression) {
  std::string text = lower_case(expression);
  for (std::size_t at = 0; (at = text.find("π", at)) != std::string::npos;) text.replace(at, 2, "pi");
  // muParser has more operators than a scene may use, and they cannot be switched off one by one.
  if (text.find_first_not_of("0123456789.e+-*/() sqrtpi") != std::string::npos) return std::nullopt;
  try {
    mu::Parser parser;
    parser.ClearFun();
    parser.ClearConst();
    parser.EnableOptimizer(false);  // It may regroup operations, which changes their rounding.
    parser.DefineConst("pi", std::numbers::pi);
    parser.DefineFun(
        "sqrt", +[](double x) { return std::sqrt(x); });
    parser.SetExpr(text);
    return parser.Eval();
  } catch (const mu::ParserError&) {
    return std::nullopt;
  }
}

FrameRate frame_rate_of(double fps) {
  for (const int nominal : {15, 24, 30, 48, 60, 120, 240}) {
    if (std::abs(fps - nominal / 1.001) < 0.005) return {nominal * 1000, 1001};
  }
  int seconds = 1;
  while (seconds < 10'000 && std::abs(fps * seconds - std::round(fps * seconds)) > 1e-9) ++seconds;
  const auto frames = static_cast<int>(std::lround(fps * seconds));
  const int common = std::gcd(frames, seconds);
  return {frames / common, seconds / common};
}

}  // namespace pendula
