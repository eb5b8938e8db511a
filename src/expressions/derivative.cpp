#include "expressions/derivative.hpp"

namespace pendula {
namespace {

/// Of `f`, where `da`, `db` and `dc` are the derivatives of its operands.
Symbol chain_rule(Symbol f, Symbol da, Symbol db, Symbol dc, PowerRule rule) {
  const Graph::Node node = (*f.graph)[f.id];
  const Symbol a = f.at(node.operands[0]);
  const Symbol b = f.at(node.operands[1]);
  const Symbol one = f.at(Graph::one);
  if (da.is_zero() && db.is_zero() && dc.is_zero()) return da;
  switch (node.op) {
    case Op::add: return da + db;
    case Op::subtract: return da - db;
    case Op::multiply: return a.id == b.id ? (2 * da) * a : da * b + a * db;
    case Op::divide: return (da - f * db) / b;
    case Op::negate: return -da;
    case Op::sqrt: return (0.5 * da) / f;
    case Op::pow:
      return da * (b * (rule == PowerRule::same_power ? f / a : a.apply(Op::pow, b - one))) +
             db * (f * a.apply(Op::log));
    case Op::sin: return da * a.apply(Op::cos);
    case Op::cos: return -(da * a.apply(Op::sin));
    case Op::tan: return da * (one + f * f);
    case Op::asin: return da / (one - a * a).apply(Op::sqrt);
    case Op::acos: return -(da / (one - a * a).apply(Op::sqrt));
    case Op::atan: return da / (one + a * a);
    case Op::atan2: return (b * da - a * db) / (a * a + b * b);
    case Op::exp: return da * f;
    case Op::log: return da / a;
    case Op::tanh: return da * (one - f * f);
    case Op::wrap: return da;
    case Op::abs: return da * a.apply(Op::sign);
    case Op::min: return b.apply(Op::less, a).apply(Op::select, db, da);
    case Op::max: return a.apply(Op::less, b).apply(Op::select, db, da);
    case Op::select: return a.apply(Op::select, db, dc);
    default: return f.at(Graph::zero);
  }
}

}  // namespace

Rewriting derivative(Graph& graph, Tags tags, std::function<NodeId(NodeId)> of_input, PowerRule rule) {
  return {graph,
          [&graph, tags, of_input = std::move(of_input)](NodeId id) -> std::optional<NodeId> {
            if ((graph[id].tags & tags) == 0 || is_switch(graph[id].op)) return Graph::zero;
            return graph[id].op == Op::input ? std::optional(of_input(id)) : std::nullopt;
          },
          [&graph, rule](NodeId id, const std::array<NodeId, 3>& own) {
            const Symbol f{&graph, id};
            return chain_rule(f, f.at(own[0]), f.at(own[1]), f.at(own[2]), rule).id;
          }};
}

Rewriting partial_derivative(Graph& graph, NodeId input) {
  return derivative(graph, graph[input].tags,
                    [input](NodeId other) { return other == input ? Graph::one : Graph::zero; });
}

}  // namespace pendula
