#include "expressions/expression.hpp"

#include <fmt/format.h>
#include <muParser.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <map>
#include <mutex>
#include <numbers>
#include <numeric>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "physics/trig.hpp"

namespace pendula {

namespace {

using Unary = double (*)(double);
using Binary = double (*)(double, double);

const std::map<std::string, Unary> unary_functions{{"sqrt", [](double x) { return std::sqrt(x); }},
                                                   {"abs", [](double x) { return std::abs(x); }},
                                                   {"sin", portable::sin},
                                                   {"cos", portable::cos},
                                                   {"tan", portable::tan},
                                                   {"asin", portable::asin},
                                                   {"acos", portable::acos},
                                                   {"atan", portable::atan},
                                                   {"exp", portable::exp},
                                                   {"log", portable::log}};

/// The least or greatest, which is not a number if any of them is not.
template <bool Greatest>
double extreme(const double* values, int count) {
  double found = values[0];
  for (int i = 1; i < count; ++i) {
    if (std::isnan(values[i]) || (Greatest ? values[i] > found : values[i] < found)) found = values[i];
  }
  return found;
}

/// muParser's own operators include comparisons, and a power whose bits are the system's.
void define_built_ins(mu::Parser& parser) {
  parser.ClearFun();
  parser.ClearConst();
  parser.EnableBuiltInOprt(false);
  parser.EnableOptimizer(false);  // It may regroup operations, which changes their rounding.
  parser.DefineOprt("+", Binary([](double a, double b) { return a + b; }), mu::prADD_SUB);
  parser.DefineOprt("-", Binary([](double a, double b) { return a - b; }), mu::prADD_SUB);
  parser.DefineOprt("*", Binary([](double a, double b) { return a * b; }), mu::prMUL_DIV);
  parser.DefineOprt("/", Binary([](double a, double b) { return a / b; }), mu::prMUL_DIV);
  parser.DefineOprt("^", portable::pow, mu::prPOW, mu::oaRIGHT);
  parser.DefineConst("pi", std::numbers::pi);
  for (const auto& [name, function] : unary_functions) parser.DefineFun(name, function);
  parser.DefineFun("atan2", portable::atan2);
  parser.DefineFun("min", extreme<false>);
  parser.DefineFun("max", extreme<true>);
}

}  // namespace

struct Expression::Compiled {
  std::vector<Token> names;
  /// The parser reads the values from here, and has a stack of its own.
  std::mutex mutex;
  std::vector<double> values;
  mu::Parser parser;
};

std::vector<std::string> Expression::built_ins() {
  std::vector<std::string> names{"pi", "atan2", "min", "max"};
  for (const auto& entry : unary_functions) names.push_back(entry.first);
  return names;
}

std::vector<Expression::Token> Expression::tokens_of(std::string_view text) {
  const auto in_name = [&](std::size_t at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    return byte >= 0x80 ? !text.substr(at).starts_with("−")
                        : std::isalnum(byte) != 0 || byte == '_' || byte == '.';
  };
  std::vector<Token> tokens;
  unsigned column = 1;
  for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
    double number = 0;
    const bool numeric = text[at] == '.' || (text[at] >= '0' && text[at] <= '9');

    end = numeric ? std::from_chars(&text[at], text.data() + text.size(), number).ptr - text.data() : at;
    // A pendulum with no name of its own has its number, as in "2.theta1".
    const bool word =
        numeric ? end > at && end < text.size() && text[end - 1] == '.' && in_name(end) : in_name(at);
    while (word && end < text.size() && in_name(end)) ++end;
    if (end == at) end += text.substr(at).starts_with("−") ? std::string_view("−").size() : 1;
    const std::string written(text.substr(at, end - at));
    const bool known = word && (written == "π" || std::ranges::count(built_ins(), lower_case(written)) > 0);
    tokens.push_back({known  ? Token::Kind::built_in
                      : word ? Token::Kind::name
                             : Token::Kind::other,
                      written, column});
    column += std::ranges::count_if(written, [](unsigned char byte) { return byte < 0x80 || byte >= 0xC0; });
  }
  return tokens;
}

std::optional<Expression> Expression::compile(std::string_view text) {
  if (text.size() > limits::text_bytes) return std::nullopt;
  Expression expression;
  Compiled& compiled = *(expression.compiled_ = std::make_shared<Compiled>());
  std::string plain;
  for (const Token& token : tokens_of(text)) {
    const std::string word = replaced(replaced(lower_case(token.text), "π", "pi"), "−", "-");
    if (token.kind == Token::Kind::other &&
        word.find_first_not_of("0123456789.e+-*/^(), \t\n") != std::string::npos)
      return std::nullopt;
    // muParser wants a function's bracket right after its name.
    if (word == "(") plain.erase(plain.find_last_not_of(" \t\n") + 1);
    if (token.kind != Token::Kind::name) {
      plain += word;
      continue;
    }
    const auto known = std::ranges::find_if(
        compiled.names, [&](const Token& name) { return lower_case(name.text) == lower_case(token.text); });
    plain += fmt::format(" v{} ", known - compiled.names.begin());
    if (known == compiled.names.end()) compiled.names.push_back(token);
  }
  try {
    define_built_ins(compiled.parser);
    compiled.values.resize(compiled.names.size());
    for (std::size_t i = 0; i < compiled.values.size(); ++i)
      compiled.parser.DefineVar(fmt::format("v{}", i), &compiled.values[i]);
    compiled.parser.SetExpr(plain);
    int results = 0;
    compiled.parser.Eval(results);
    if (results == 1) return expression;
  } catch (const mu::ParserError&) {
    return std::nullopt;
  }
  return std::nullopt;
}

const std::vector<Expression::Token>& Expression::names() const { return compiled_->names; }

double Expression::operator()(std::span<const double> values) const {
  const std::lock_guard lock(compiled_->mutex);
  std::ranges::copy(values, compiled_->values.begin());
  return compiled_->parser.Eval();
}

std::string expression_rules() {
  std::vector<std::string> functions = Expression::built_ins();
  std::erase(functions, "pi");
  std::ranges::sort(functions);
  return fmt::format("an expression may use + - * / ^, brackets, pi and the functions {}, as in \"0.5 * pi\"",
                     listed(functions, "and"));
}

std::optional<Expression::Token> unknown_function_in(std::string_view text) {
  std::vector<Expression::Token> tokens = Expression::tokens_of(text);
  std::erase_if(tokens, [](const Expression::Token& token) { return token.text == " "; });
  const auto call =
      std::ranges::adjacent_find(tokens, [](const Expression::Token& name, const Expression::Token& next) {
        return name.kind == Expression::Token::Kind::name && next.text == "(";
      });
  return call != tokens.end() ? std::optional(*call) : std::nullopt;
}

std::optional<double> evaluate(std::string_view expression) {
  const auto compiled = Expression::compile(expression);
  return compiled && compiled->names().empty() ? std::optional((*compiled)({})) : std::nullopt;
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
