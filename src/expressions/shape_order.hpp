#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "expressions/graph.hpp"

namespace pendula {

/// An order of nodes that depends only on what they compute. Their ids depend on the order in which a
/// compiler evaluates arguments, so nothing that changes the rounding may go by those.
class ShapeOrder {
 public:
  /// The graph must outlive it, and may grow.
  explicit ShapeOrder(const Graph& graph) : graph_(graph) {}

  [[nodiscard]] bool is_before(NodeId a, NodeId b);
  /// Those of a sum or product are put in this order.
  [[nodiscard]] std::array<NodeId, 3> sorted(Op op, std::array<NodeId, 3> operands);
  /// The root and all that it needs, each after its operands.
  [[nodiscard]] std::vector<NodeId> needed_by(NodeId root);

 private:
  const Graph& graph_;
  std::vector<std::uint64_t> hashes_;
};

}  // namespace pendula
