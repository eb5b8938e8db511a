#pragma once

#include <vector>
#include "expressions/graph.hpp"

namespace pendula {

/// Differential equations of first order, as nodes of a graph. Nothing in it that varies may have a corner.
struct Flow {
  struct Unknown {
    /// An input that has a tag.
    NodeId node = 0;
    NodeId rate = 0;
  };

  Graph graph;
  /// The first numbers of a state, and last the time. The rest of a state are the rates of its last
  /// coordinates.
  std::vector<Unknown> variables;
  std::size_t coordinates = 0;
  /// The inputs that have no tag.
  std::vector<NodeId> constants;
  /// The variables from this one on, less the time, decide the length of a step.
  std::size_t first_watched = 0;
};

}  // namespace pendula
