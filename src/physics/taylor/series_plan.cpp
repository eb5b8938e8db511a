#include "physics/taylor/series_plan.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>
#include "expressions/derivative.hpp"
#include "expressions/shape_order.hpp"

namespace pendula {
namespace {

using Step = SeriesPlan::Step;

/// The angles a and b of a product f(a) g(b), in either order.
std::optional<std::pair<NodeId, NodeId>> angles_of(const Graph& graph, NodeId product, Op f, Op g) {
  if (graph[product].op != Op::multiply) return std::nullopt;
  Graph::Node left = graph[graph[product].operands[0]];
  Graph::Node right = graph[graph[product].operands[1]];
  if (left.op != f) std::swap(left, right);
  if (left.op != f || right.op != g) return std::nullopt;
  return std::pair(left.operands[0], right.operands[0]);
}

/// A sine or cosine of a difference takes one product of series where its expansion takes two, and so does a
/// quotient where an inverse and a product take two.
NodeId with_fewer_products(Graph& graph, ShapeOrder& order, Op op, const std::array<NodeId, 3>& operands) {
  const auto [a, b, c] = order.sorted(op, operands);
  const auto between = [&](NodeId from, NodeId to) {
    return order.is_before(from, to) ? graph.as_written(Op::subtract, to, from)
                                     : graph.as_written(Op::subtract, from, to);
  };
  for (const auto& [first, second] : {std::pair(a, b), std::pair(b, a)}) {
    if (op == Op::multiply && graph[second].op == Op::divide && graph[second].operands[0] == Graph::one &&
        graph[second].tags != 0)
      return graph.as_written(Op::divide, first, graph[second].operands[1]);
    const auto cosines = angles_of(graph, first, Op::cos, Op::cos);
    const auto sines = angles_of(graph, second, Op::sin, Op::sin);
    if (op == Op::add && cosines && sines &&
        std::minmax(cosines->first, cosines->second) == std::minmax(sines->first, sines->second))
      return graph.as_written(Op::cos, between(sines->first, sines->second));
  }
  // As simplest() has them, so that a derivative finds the same node.
  if (op == Op::add || op == Op::multiply) return graph.as_written(op, std::min(a, b), std::max(a, b));
  const auto ahead = angles_of(graph, a, Op::sin, Op::cos);
  if (op != Op::subtract || !ahead || ahead != angles_of(graph, b, Op::cos, Op::sin))
    return graph.as_written(op, a, b, c);
  const NodeId sine = graph.as_written(Op::sin, between(ahead->first, ahead->second));
  return order.is_before(ahead->second, ahead->first) ? sine : graph.as_written(Op::negate, sine);
}

class Planner {
 public:
  explicit Planner(SeriesPlan& plan) : plan_(plan) {
    Rewriting cheaper(
        graph_,
        [&](NodeId id) {
          return graph_[id].tags == 0 || graph_[id].op == Op::input ? std::optional(id) : std::nullopt;
        },
        [&](NodeId id, const std::array<NodeId, 3>& own) {
          return with_fewer_products(graph_, order_, graph_[id].op, own);
        });
    std::vector<NodeId> roots;
    for (const auto& [node, rate] : plan.flow.variables) {
      roots.push_back(rates_[node] = cheaper(rate));
      sums_[node] = {{new_series(true), Graph::one}};
    }
    unit_ = new_series(true);
    for (const NodeId id : graph_.needed_by(roots)) {
      for (const NodeId operand : graph_[id].operands) ++uses_[operand];
    }

    std::vector<Step> last;
    last.reserve(roots.size());
    for (std::uint32_t i = 0; i < roots.size(); ++i)
      last.push_back({.kind = Step::Kind::integral, .to = i, .terms = terms_of(sum_for(roots[i]))});
    std::vector<Step> integrals;
    // Finding one function's derivative may bring more functions.
    for (std::size_t i = 0; i < functions_.size(); ++i)
      integrals.push_back(integral_of(functions_[i]));  // NOLINT(modernize-loop-convert)
    plan.steps.insert(plan.steps.end(), integrals.begin(), integrals.end());
    plan.steps.insert(plan.steps.end(), last.begin(), last.end());
  }

 private:
  /// Series by their numbers, each with the node of a constant factor. Sums and factors cost nothing until a
  /// product needs them as one series.
  using Sum = std::map<std::uint32_t, NodeId>;

  struct Function {
    NodeId node;
    std::uint32_t series;
    /// Of a sine.
    std::uint32_t cosine = 0;
  };

  std::uint32_t new_series(bool keeps_all) {
    plan_.keeps_all.push_back(keeps_all);
    return static_cast<std::uint32_t>(plan_.keeps_all.size() - 1);
  }

  std::uint32_t factor_of(NodeId node) {
    const auto [known, is_new] = factors_.try_emplace(node, plan_.factors.size());
    if (is_new) plan_.factors.push_back(node);
    return known->second;
  }

  std::vector<SeriesPlan::Term> terms_of(const Sum& sum) {
    std::vector<SeriesPlan::Term> terms;
    for (const auto& [series, factor] : sum) terms.push_back({factor_of(factor), series});
    return terms;
  }

  /// Equal steps are taken once.
  std::uint32_t result_of(Step step) {
    const auto [known, is_new] =
        results_.try_emplace({step.kind, step.op, step.a, step.b, step.c, step.terms});
    if (!is_new) return known->second;
    known->second = step.to =
        new_series(step.kind >= Step::Kind::quotient && step.kind != Step::Kind::choice);
    plan_.steps.push_back(std::move(step));
    return known->second;
  }

  std::uint32_t series_of(const Sum& sum) {
    return sum.size() == 1 && sum.begin()->second == Graph::one
               ? sum.begin()->first
               : result_of({.kind = Step::Kind::sum, .terms = terms_of(sum)});
  }

  /// As one series and a factor.
  std::pair<std::uint32_t, NodeId> single(const Sum& sum) {
    return sum.size() == 1 ? std::pair<std::uint32_t, NodeId>(*sum.begin())
                           : std::pair(series_of(sum), Graph::one);
  }

  std::uint32_t kept(std::uint32_t series) {
    plan_.keeps_all[series] = true;
    return series;
  }

  Sum scaled(Sum sum, Op op, NodeId by) {
    for (auto& term : sum) term.second = graph_.simplest(op, term.second, by);
    return sum;
  }

  Sum product(NodeId a, NodeId b) {
    if (graph_[a].tags == 0 || graph_[b].tags == 0)
      return graph_[a].tags == 0 ? scaled(sums_.at(b), Op::multiply, a)
                                 : scaled(sums_.at(a), Op::multiply, b);
    const auto [left, left_factor] = single(sums_.at(a));
    const auto [right, right_factor] = single(sums_.at(b));
    const Step step{left == right ? Step::Kind::square : Step::Kind::product, 0, kept(std::min(left, right)),
                    kept(std::max(left, right))};
    const std::uint32_t series = result_of(step);
    const auto power_of = [&](std::uint32_t one) { return powers_.try_emplace(one, one, 1).first->second; };
    if (const auto [base, exponent] = power_of(left); base == power_of(right).first) {
      powers_[series] = {base, exponent + power_of(right).second};
      plan_.least_order = std::max(plan_.least_order, std::min<std::size_t>(powers_[series].second, 64) + 4);
    }
    return {{series, graph_.simplest(Op::multiply, left_factor, right_factor)}};
  }

  Sum quotient(NodeId a, NodeId b) {
    if (graph_[b].tags == 0) return scaled(sums_.at(a), Op::divide, b);
    const auto [upper, upper_factor] = single(sums_.at(a));
    const auto [lower, lower_factor] = single(sums_.at(b));
    return {{result_of({Step::Kind::quotient, 0, upper, kept(lower)}),
             graph_.simplest(Op::divide, upper_factor, lower_factor)}};
  }

  std::uint32_t function(NodeId id) {
    const auto [op, operands, number, tags] = graph_[id];
    const bool is_wave = op == Op::sin || op == Op::cos;
    const Step step{is_wave ? Step::Kind::sin_cos : Step::Kind::function,
                    0,
                    series_of(sums_.at(operands[0])),
                    op == Op::pow || op == Op::atan2 ? series_of(sums_.at(operands[1])) : 0,
                    0,
                    is_wave ? Op::sin : op};
    const std::size_t known = plan_.keeps_all.size();
    const std::uint32_t series = result_of(step);
    if (series == known) {
      if (is_wave) plan_.steps.back().b = new_series(true);
      if (op == Op::exp || op == Op::tanh || op == Op::pow)
        plan_.steep.push_back({kept(step.a), op == Op::pow ? 0.0 : 1.0});
      if (op == Op::pow && graph_[operands[1]].tags != 0) plan_.steep.push_back({kept(step.b), 1});
      functions_.push_back({id, series, is_wave ? series + 1 : 0});
    }
    plan_.can_jump = plan_.can_jump || op == Op::atan2 || op == Op::wrap;
    return op == Op::cos ? series + 1 : series;
  }

  Sum combined(NodeId id) {
    const auto [a, b, c] = order_.sorted(graph_[id].op, graph_[id].operands);
    if (graph_[id].tags == 0) return {{unit_, id}};
    switch (const Op op = graph_[id].op) {
      case Op::add:
      case Op::subtract: {
        Sum sum = sums_.at(a);
        for (const auto& [series, factor] : sums_.at(b))
          sum[series] = graph_.simplest(op, sum[series], factor);
        return sum;
      }
      case Op::negate: return scaled(sums_.at(a), Op::multiply, graph_.number(-1));
      case Op::multiply: return product(a, b);
      case Op::divide: return quotient(a, b);
      case Op::sqrt: return {{result_of({Step::Kind::root, 0, series_of(sums_.at(a))}), Graph::one}};
      case Op::select:
        return {
            {result_of({Step::Kind::choice, 0, series_of(sums_.at(b)), series_of(sums_.at(c)), factor_of(a)}),
             Graph::one}};
      default: return {{function(id), Graph::one}};
    }
  }

  Sum sum_for(NodeId root) {
    for (const NodeId id : order_.needed_by(root)) {
      if (sums_.contains(id)) continue;
      const Sum sum = combined(id);
      sums_[id] = sum.size() > 1 && uses_[id] > 1 ? Sum{{series_of(sum), Graph::one}} : sum;
    }
    return sums_.at(root);
  }

  Step integral_of(Function function) {
    if (function.cosine == 0)
      return {.kind = Step::Kind::integral,
              .to = function.series,
              .terms = terms_of(sum_for(rate_of_(function.node)))};
    return {Step::Kind::rotation, function.series,
            kept(series_of(sum_for(rate_of_(graph_[function.node].operands[0])))), function.cosine};
  }

  SeriesPlan& plan_;
  Graph& graph_ = plan_.flow.graph;
  ShapeOrder order_{graph_};
  std::map<NodeId, NodeId> rates_;
  Rewriting rate_of_ = derivative(
      graph_, ~Tags{}, [this](NodeId input) { return rates_.at(input); }, PowerRule::same_power);
  std::uint32_t unit_ = 0;
  std::map<NodeId, int> uses_;
  std::map<NodeId, Sum> sums_;
  std::map<NodeId, std::uint32_t> factors_;
  std::map<
      std::tuple<Step::Kind, Op, std::uint32_t, std::uint32_t, std::uint32_t, std::vector<SeriesPlan::Term>>,
      std::uint32_t>
      results_;
  std::vector<Function> functions_;
  /// For a series, the one that it is a power of, and the exponent.
  std::map<std::uint32_t, std::pair<std::uint32_t, std::size_t>> powers_;
};

}  // namespace

SeriesPlan::SeriesPlan(Flow its_flow) : flow(std::move(its_flow)) {
  flow.graph.most_nodes = SIZE_MAX;
  const Planner planner(*this);
  std::size_t inputs = 0;
  for (const NodeId constant : flow.constants)
    inputs = std::max(inputs, static_cast<std::size_t>(flow.graph[constant].number) + 1);
  factor_program_ = Program(flow.graph, factors, inputs, Program::Sines::precise);
}

std::vector<double> SeriesPlan::factor_values(std::span<const double> constants) const {
  Evaluator evaluator(factor_program_);
  for (std::size_t i = 0; i < constants.size(); ++i)
    *evaluator.input(static_cast<std::size_t>(flow.graph[flow.constants[i]].number)) = constants[i];
  evaluator.set_up();
  std::vector<double> values(factors.size());
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = *evaluator.output(i);
  return values;
}

}  // namespace pendula
