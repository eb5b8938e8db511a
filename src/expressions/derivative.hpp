#pragma once

#include <functional>

#include "expressions/graph.hpp"

namespace pendula {

/// How the derivative of a power is written.
enum class PowerRule {
  /// With a lower power, which is finite at a base of 0.
  lower_power,
  /// With the power itself over its base, so that derivatives of any order need no new function.
  same_power
};

/// Gives each node's derivative by the chain rule, from `of_input`, which is asked for those of the inputs
/// that have any of `tags`. All else is held constant. At a corner it takes one side, and a jump adds
/// nothing.
[[nodiscard]] Rewriting derivative(Graph& graph, Tags tags, std::function<NodeId(NodeId input)> of_input,
                                   PowerRule rule = PowerRule::lower_power);

/// By one input, which has a tag.
[[nodiscard]] Rewriting partial_derivative(Graph& graph, NodeId input);

}  // namespace pendula
