#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <unordered_map>
#include <vector>

#include "expressions/operation.hpp"

namespace pendula {

using NodeId = std::uint32_t;

/// Bits that a node takes over from all that it depends on. A node with none is constant over a motion.
using Tags = std::uint32_t;

namespace tag {
/// A graph sets these itself, for a sine or cosine of what varies, and for a corner or a jump in it.
constexpr Tags trig = 1U << 30U;
constexpr Tags rough = 1U << 31U;
}  // namespace tag

struct GraphTooLarge : std::length_error {
  GraphTooLarge() : std::length_error("the expressions are too large") {}
};

/// Expressions that share their equal parts. A node comes after its operands, and never changes.
class Graph {
 public:
  struct Node {
    Op op = Op::number;
    /// Those that it does not have are `zero`.
    std::array<NodeId, 3> operands{};
    /// A number's value, or an input's position.
    double number = 0;
    Tags tags = 0;

    bool operator==(const Node&) const = default;
  };

  static constexpr NodeId zero = 0;
  static constexpr NodeId one = 1;

  Graph();

  /// Past this many nodes, adding one throws GraphTooLarge.
  std::size_t most_nodes = SIZE_MAX;

  [[nodiscard]] std::size_t size() const { return nodes_.size(); }
  /// A copy, since the graph may grow while it is in use.
  [[nodiscard]] Node operator[](NodeId id) const { return nodes_[id]; }
  [[nodiscard]] Tags tags_of(std::span<const NodeId> ids) const;
  [[nodiscard]] std::optional<double> number_at(NodeId id) const;

  NodeId number(double value);
  NodeId input(std::size_t position, Tags tags);
  /// Exactly this operation, so that it rounds as it was written.
  NodeId as_written(Op op, NodeId a, NodeId b = zero, NodeId c = zero);
  /// The same value with less work, where there is a plain way: no sums with 0, and products for small
  /// powers. Numbers are combined only where doubles hold the result exactly, for the exact method's sake.
  NodeId simplest(Op op, NodeId a, NodeId b = zero, NodeId c = zero);

  /// These nodes and all that they depend on, each after its operands.
  [[nodiscard]] std::vector<NodeId> needed_by(std::span<const NodeId> roots) const;

 private:
  struct Hash {
    std::size_t operator()(const Node& node) const;
  };

  NodeId intern(const Node& node);
  NodeId simplest_sum(Op op, NodeId a, NodeId b);
  NodeId simplest_product(Op op, NodeId a, NodeId b);
  NodeId simplest_power(NodeId base, NodeId exponent);

  std::vector<Node> nodes_;
  std::unordered_map<Node, NodeId, Hash> ids_;
};

/// Whether a number has so few bits that a double holds the sum and the product of any two such.
[[nodiscard]] bool has_few_bits(double number);

/// A node with its graph, so that equations can be written with operators. They use Graph::simplest().
struct Symbol {
  Graph* graph = nullptr;
  NodeId id = Graph::zero;

  [[nodiscard]] Symbol at(NodeId other) const { return {graph, other}; }
  [[nodiscard]] Symbol number(double value) const { return at(graph->number(value)); }
  [[nodiscard]] Symbol apply(Op op) const { return at(graph->simplest(op, id)); }
  [[nodiscard]] Symbol apply(Op op, Symbol b) const { return at(graph->simplest(op, id, b.id)); }
  [[nodiscard]] Symbol apply(Op op, Symbol b, Symbol c) const {
    return at(graph->simplest(op, id, b.id, c.id));
  }
  [[nodiscard]] bool is_zero() const { return id == Graph::zero; }
  [[nodiscard]] Tags tags() const { return (*graph)[id].tags; }
};

inline Symbol operator+(Symbol a, Symbol b) { return a.apply(Op::add, b); }
inline Symbol operator-(Symbol a, Symbol b) { return a.apply(Op::subtract, b); }
inline Symbol operator*(Symbol a, Symbol b) { return a.apply(Op::multiply, b); }
inline Symbol operator/(Symbol a, Symbol b) { return a.apply(Op::divide, b); }
inline Symbol operator-(Symbol a) { return a.apply(Op::negate); }
inline Symbol operator*(double a, Symbol b) { return b.number(a) * b; }
inline Symbol& operator+=(Symbol& a, Symbol b) { return a = a + b; }
inline Symbol& operator-=(Symbol& a, Symbol b) { return a = a - b; }

/// Makes a node for each of a graph's, from those that it has made for the operands, and remembers them. It
/// does not recurse, so a graph may be of any depth.
class Rewriting {
 public:
  /// Gives the result at once, or nothing if that needs the operands'. It may use this rewriting itself.
  using Shortcut = std::function<std::optional<NodeId>(NodeId)>;
  using Rule = std::function<NodeId(NodeId, const std::array<NodeId, 3>& rewritten_operands)>;

  Rewriting(const Graph& source, Shortcut shortcut, Rule rule)
      : source_(&source), shortcut_(std::move(shortcut)), rule_(std::move(rule)) {}

  NodeId operator()(NodeId root);
  Symbol operator()(Symbol root) { return root.at((*this)(root.id)); }

 private:
  const Graph* source_;
  Shortcut shortcut_;
  Rule rule_;
  std::unordered_map<NodeId, NodeId> done_;
};

/// Puts other nodes in place of some. What has none of these tags stays as it is.
[[nodiscard]] Rewriting substitution(Graph& graph, Tags tags,
                                     std::unordered_map<NodeId, NodeId> replacements);

}  // namespace pendula
