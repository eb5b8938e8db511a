#include "expressions/graph.hpp"

#include <algorithm>
#include <bit>

namespace pendula {

std::size_t Graph::Hash::operator()(const Node& node) const {
  std::uint64_t hash = std::bit_cast<std::uint64_t>(node.number + 0.0) + static_cast<std::uint64_t>(node.op);
  for (const NodeId operand : node.operands) hash = (std::rotl(hash, 23) ^ operand) * 0x9E3779B97F4A7C15U;
  return hash;
}

Graph::Graph() {
  number(0);
  number(1);
}

Tags Graph::tags_of(std::span<const NodeId> ids) const {
  Tags all = 0;
  for (const NodeId id : ids) all |= nodes_[id].tags;
  return all;
}

std::optional<double> Graph::number_at(NodeId id) const {
  return nodes_[id].op == Op::number ? std::optional(nodes_[id].number) : std::nullopt;
}

NodeId Graph::intern(const Node& node) {
  if (const auto known = ids_.find(node); known != ids_.end()) return known->second;
  if (nodes_.size() >= most_nodes) throw GraphTooLarge();
  nodes_.push_back(node);
  return ids_[node] = static_cast<NodeId>(nodes_.size() - 1);
}

NodeId Graph::number(double value) { return intern({.number = value}); }

NodeId Graph::input(std::size_t position, Tags tags) {
  return intern({Op::input, {}, static_cast<double>(position), tags});
}

NodeId Graph::as_written(Op op, NodeId a, NodeId b, NodeId c) {
  Node node{op, {a, b, c}};
  node.tags = tags_of(node.operands);
  // A choice by a constant test is as smooth as its branches.
  if (!is_smooth(op) && (op == Op::select ? nodes_[a].tags : node.tags) != 0) node.tags |= tag::rough;
  if ((op == Op::sin || op == Op::cos) && node.tags != 0) node.tags |= tag::trig;
  return intern(node);
}

bool has_few_bits(double number) {
  return std::abs(number) < 0x1p14 && number * 0x1p12 == std::floor(number * 0x1p12);
}

NodeId Graph::simplest_sum(Op op, NodeId a, NodeId b) {
  const bool adds = op == Op::add;
  if (b == zero) return a;
  if (a == zero) return adds ? b : simplest(Op::negate, b);
  if (a == b && !adds) return zero;
  if (nodes_[b].op == Op::negate) return simplest(adds ? Op::subtract : Op::add, a, nodes_[b].operands[0]);
  if (nodes_[a].op == Op::negate) {
    const NodeId size = nodes_[a].operands[0];
    return adds ? simplest(Op::subtract, b, size) : simplest(Op::negate, simplest(Op::add, size, b));
  }
  return adds ? as_written(op, std::min(a, b), std::max(a, b)) : as_written(op, a, b);
}

NodeId Graph::simplest_product(Op op, NodeId a, NodeId b) {
  const bool multiplies = op == Op::multiply;
  if (b == one) return a;
  if (multiplies && a == one) return b;
  if ((a == zero && b != zero) || (multiplies && b == zero)) return zero;
  // Signs go outward, where a sum can take them up.
  const auto is_negated = [&](NodeId id) { return nodes_[id].op == Op::negate || number_at(id) == -1; };
  if (is_negated(a)) return simplest(Op::negate, simplest(op, simplest(Op::negate, a), b));
  if (is_negated(b)) return simplest(Op::negate, simplest(op, a, simplest(Op::negate, b)));
  if (multiplies && a == b && nodes_[a].op == Op::sqrt) return nodes_[a].operands[0];
  if (multiplies) return as_written(op, std::min(a, b), std::max(a, b));
  int exponent = 0;
  if (const auto divisor = number_at(b); divisor && std::frexp(*divisor, &exponent) == 0.5)
    return simplest(Op::multiply, a, number(1 / *divisor));
  return as_written(op, a, b);
}

NodeId Graph::simplest_power(NodeId base, NodeId exponent) {
  const auto power = number_at(exponent);
  if (!power || std::abs(*power) > 32 || 2 * *power != std::floor(2 * *power))
    return as_written(Op::pow, base, exponent);
  if (*power < 0) return simplest(Op::divide, one, simplest_power(base, number(-*power)));
  NodeId product = *power == std::floor(*power) ? one : simplest(Op::sqrt, base);
  for (auto left = static_cast<unsigned>(*power); left > 0; left /= 2) {
    if (left % 2 == 1) product = simplest(Op::multiply, product, base);
    if (left > 1) base = simplest(Op::multiply, base, base);
  }
  return product;
}

NodeId Graph::simplest(Op op, NodeId a, NodeId b, NodeId c) {
  const auto first = number_at(a);
  const auto second = number_at(b);
  if (first && op == Op::select) return *first != 0 ? b : c;
  if (first && second) {
    const double result = result_of(op, *first, *second, 0);
    const bool small = has_few_bits(*first) && has_few_bits(*second);
    if (op == Op::negate || !is_smooth(op) || (small && op <= Op::multiply) ||
        (small && op == Op::divide && has_few_bits(result) && result * *second == *first) ||
        (a == zero && (op == Op::sin || op == Op::cos || op == Op::sqrt)))
      return number(result);
  }
  if (op == Op::add || op == Op::subtract) return simplest_sum(op, a, b);
  if (op == Op::multiply || op == Op::divide) return simplest_product(op, a, b);
  if (op == Op::pow) return simplest_power(a, b);
  if (op == Op::negate && nodes_[a].op == Op::negate) return nodes_[a].operands[0];
  return op == Op::select && b == c ? b : as_written(op, a, b, c);
}

std::vector<NodeId> Graph::needed_by(std::span<const NodeId> roots) const {
  std::vector<bool> needed(nodes_.size());
  for (const NodeId root : roots) needed[root] = true;
  std::vector<NodeId> all;
  for (auto id = static_cast<NodeId>(nodes_.size()); id-- > 0;) {
    if (!needed[id]) continue;
    all.push_back(id);
    for (const NodeId operand : nodes_[id].operands) needed[operand] = true;
  }
  std::ranges::reverse(all);
  return all;
}

NodeId Rewriting::operator()(NodeId root) {
  // Each is a node, and whether its operands have been put above it.
  std::vector<std::pair<NodeId, bool>> stack{{root, false}};
  while (!stack.empty()) {
    const auto [id, opened] = stack.back();
    stack.pop_back();
    if (done_.contains(id)) continue;
    const auto [a, b, c] = (*source_)[id].operands;
    if (opened) {
      const NodeId made = rule_(id, {done_.at(a), done_.at(b), done_.at(c)});
      done_[id] = made;
    } else if (const auto made = shortcut_(id)) {
      done_[id] = *made;
    } else {
      stack.insert(stack.end(), {{id, true}, {c, false}, {b, false}, {a, false}});
    }
  }
  return done_.at(root);
}

Rewriting substitution(Graph& graph, Tags tags, std::unordered_map<NodeId, NodeId> replacements) {
  return {graph,
          [&graph, tags, replacements = std::move(replacements)](NodeId id) -> std::optional<NodeId> {
            if (const auto found = replacements.find(id); found != replacements.end()) return found->second;
            if ((graph[id].tags & tags) == 0 || graph[id].op == Op::input) return id;
            return std::nullopt;
          },
          [&graph](NodeId id, const std::array<NodeId, 3>& own) {
            return graph.simplest(graph[id].op, own[0], own[1], own[2]);
          }};
}

}  // namespace pendula
