#include "expressions/shape_order.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace pendula {
namespace {

bool commutes(Op op) { return op == Op::add || op == Op::multiply; }

}  // namespace

bool ShapeOrder::is_before(NodeId a, NodeId b) {
  while (hashes_.size() <= std::max(a, b)) {
    const Graph::Node& node = graph_[static_cast<NodeId>(hashes_.size())];
    std::array<std::uint64_t, 4> parts{0, 0, 0, std::bit_cast<std::uint64_t>(node.number + 0.0)};
    for (std::size_t i = 0; node.op > Op::input && i < node.operands.size(); ++i)
      parts[i] = hashes_[node.operands[i]];
    if (commutes(node.op) && parts[1] < parts[0]) std::swap(parts[0], parts[1]);
    auto hash = static_cast<std::uint64_t>(node.op) + 1;
    for (const std::uint64_t part : parts)
      hash = (std::rotl(hash, 29) ^ part ^ part >> 32U) * 0x9E3779B97F4A7C15U;
    hashes_.push_back(hash);
  }
  return hashes_[a] < hashes_[b];
}

std::array<NodeId, 3> ShapeOrder::sorted(Op op, std::array<NodeId, 3> operands) {
  if (commutes(op) && is_before(operands[1], operands[0])) std::swap(operands[0], operands[1]);
  return operands;
}

std::vector<NodeId> ShapeOrder::needed_by(NodeId root) {
  std::vector<NodeId> all;
  std::vector<bool> is_seen(root + 1);
  // Each is a node, and whether its operands have been put above it.
  std::vector<std::pair<NodeId, bool>> stack{{root, false}};
  while (!stack.empty()) {
    const auto [id, is_opened] = stack.back();
    stack.pop_back();
    if (is_opened) all.push_back(id);
    if (is_seen[id]) continue;
    is_seen[id] = true;
    const auto [a, b, c] = sorted(graph_[id].op, graph_[id].operands);
    stack.insert(stack.end(), {{id, true}, {c, false}, {b, false}, {a, false}});
  }
  return all;
}

}  // namespace pendula
