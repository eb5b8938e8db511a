#include "expressions/expression.hpp"

#include <algorithm>
#include <numbers>

#include <utility>
#include "expressions/program.hpp"

namespace pendula {

struct Expression::Compiled {
  std::vector<Token> names;
  /// For each of those, its input.
  std::vector<std::size_t> inputs;
  Program program;
};

std::optional<Expression> Expression::compile(std::string_view text, const std::vector<std::string>& own) {
  const Syntax syntax = parse_expression(text);
  if (syntax.fault) return std::nullopt;
  Compiled compiled{
      .program = {syntax.graph, {&syntax.root, 1}, syntax.names.size(), Program::Sines::precise}};
  for (std::uint32_t i = 0; const Token& name : syntax.names) {
    if (name.kind == Token::Kind::built_in && std::ranges::count(own, name.text) == 0) {
      compiled.program.numbers.emplace_back(i++, std::numbers::pi);
    } else {
      compiled.names.push_back(name);
      compiled.inputs.push_back(i++);
    }
  }
  Expression expression;
  expression.compiled_ = std::make_shared<const Compiled>(std::move(compiled));
  return expression;
}

const std::vector<Token>& Expression::names() const { return compiled_->names; }

double Expression::operator()(std::span<const double> values) const {
  double result = 0;
  evaluate_rows(values.data(), 1, &result);
  return result;
}

void Expression::evaluate_rows(const double* rows, std::size_t count, double* results) const {
  Evaluator evaluator(compiled_->program, count);
  for (const std::size_t input : compiled_->inputs)
    std::copy_n(std::exchange(rows, rows + count), count, evaluator.input(input));
  evaluator.set_up();
  evaluator.run();
  std::copy_n(evaluator.output(0), count, results);
}

std::optional<double> evaluate(std::string_view expression) {
  const auto compiled = Expression::compile(expression);
  return compiled && compiled->names().empty() ? std::optional((*compiled)({})) : std::nullopt;
}

NodeId imported(const Syntax& syntax, std::span<const NodeId> meanings, Graph& graph) {
  std::vector<NodeId> made(syntax.graph.size());
  for (NodeId id = 0; id < made.size(); ++id) {
    const auto [op, operands, number, tags] = syntax.graph[id];
    made[id] = op == Op::number ? graph.number(number)
               : op == Op::input
                   ? meanings[static_cast<std::size_t>(number)]
                   : graph.simplest(op, made[operands[0]], made[operands[1]], made[operands[2]]);
  }
  return made[syntax.root];
}

}  // namespace pendula
