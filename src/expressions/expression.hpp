#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.hpp"
#include "expressions/syntax.hpp"

namespace pendula {

/// An expression in a scene, before its names have a meaning.
struct ExpressionText {
  std::string text;
  /// Its key, as messages call it: "pendulum.forces.theta".
  std::string path;
  Location where;

  [[nodiscard]] auto fields() const { return std::tie(text); }
};

/// By the names that a scene makes up, whose letter case matters.
using NamedExpressions = std::map<std::string, ExpressionText>;

/// Arithmetic in IEEE doubles, in the order written and with the same bits on every machine. It is compiled
/// once, and threads may share it.
class Expression {
 public:
  /// Nothing if the text is not one whole expression. The names in `own` are not taken for pi.
  [[nodiscard]] static std::optional<Expression> compile(std::string_view text,
                                                         const std::vector<std::string>& own = {});

  /// Each spelling once, where it is first written.
  [[nodiscard]] const std::vector<Token>& names() const;
  /// With a value for each of the names.
  [[nodiscard]] double operator()(std::span<const double> values) const;
  /// The same for many at once. `rows` has `count` values for each name in turn.
  void evaluate_rows(const double* rows, std::size_t count, double* results) const;

 private:
  struct Compiled;
  std::shared_ptr<const Compiled> compiled_;
};

/// The value of an expression that has no names, or nothing if the text is anything else.
[[nodiscard]] std::optional<double> evaluate(std::string_view expression);

/// Builds an expression again in another graph, where it is simplified. `meanings` has a node for each name.
[[nodiscard]] NodeId imported(const Syntax& syntax, std::span<const NodeId> meanings, Graph& graph);

}  // namespace pendula
