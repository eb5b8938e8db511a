#pragma once

#include <map>
#include <optional>
#include <vector>

#include "expressions/graph.hpp"

namespace pendula {

/// Multiplies out sums of sines and cosines, and collects like terms with sin² + cos² = 1. That takes the
/// equations of a pendulum to about the size that they have in a textbook. Other sums stay whole, since
/// multiplying out (x - 1000)³ would lose digits.
class Collector {
 public:
  explicit Collector(Graph& graph) : graph_(&graph) {}

  /// The same value. What would not become small is given back as it is.
  Symbol operator()(Symbol sum);

 private:
  /// The factors of a term, in order.
  using Factors = std::vector<NodeId>;
  using Polynomial = std::map<Factors, double>;

  const std::optional<Polynomial>& expanded(NodeId id, int depth);
  std::optional<Polynomial> expand(NodeId id, int depth);
  void use_pythagoras(Polynomial& terms) const;
  [[nodiscard]] Symbol product_of(const Factors& factors) const;
  [[nodiscard]] Symbol sum_of(const Polynomial& terms) const;

  Graph* graph_;
  std::map<NodeId, std::optional<Polynomial>> known_;
  /// The terms that it may still make, which bounds its time.
  std::ptrdiff_t budget_ = 100'000;
};

}  // namespace pendula
