#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/frame_rate.hpp"

namespace pendula {

/// Arithmetic in IEEE doubles, in the order written and with the same bits on every machine. It is compiled
/// once, and threads may share it.
class Expression {
 public:
  /// A piece of the text.
  struct Token {
    enum class Kind { name, built_in, other };

    Kind kind;
    std::string text;
    /// In characters, from 1.
    unsigned column = 0;
  };

  /// Spaces and all, so that they add up to the text. A name may have dots in it.
  [[nodiscard]] static std::vector<Token> tokens_of(std::string_view text);
  /// "pi", and the functions.
  [[nodiscard]] static std::vector<std::string> built_ins();
  /// Nothing if the text is not one whole expression.
  [[nodiscard]] static std::optional<Expression> compile(std::string_view text);

  /// Each once, as it is first written. Letter case does not tell names apart.
  [[nodiscard]] const std::vector<Token>& names() const;
  /// With a value for each of the names.
  [[nodiscard]] double operator()(std::span<const double> values) const;

 private:
  struct Compiled;
  std::shared_ptr<Compiled> compiled_;
};

/// What to say of text that does not compile.
[[nodiscard]] std::string expression_rules();

/// The first name in the text that is called as a function, and is none.
[[nodiscard]] std::optional<Expression::Token> unknown_function_in(std::string_view text);

/// The value of an expression that has no names, or nothing if the text is anything else.
[[nodiscard]] std::optional<double> evaluate(std::string_view expression);

/// The exact rate that a typed one stands for: 29.97 is 30000/1001.
[[nodiscard]] FrameRate frame_rate_of(double fps);

}  // namespace pendula
