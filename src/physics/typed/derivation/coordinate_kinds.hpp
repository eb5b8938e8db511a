#pragma once

#include "physics/typed/derivation/equations.hpp"

namespace pendula {

/// Sets `is_angle`, `is_periodic` and `is_length`, from the way that each coordinate moves the bobs. It goes
/// by the form of the expressions, so no parameter's value changes it.
void find_coordinate_kinds(Equations& equations);

/// The nodes among these and their operands that are a sine, cosine or tangent of something with these tags.
[[nodiscard]] std::vector<NodeId> waves_in(const Graph& graph, std::span<const NodeId> roots, Tags tags);

/// Whether the roots depend on an input other than through these nodes.
[[nodiscard]] bool depends_past(const Graph& graph, std::span<const NodeId> roots, NodeId input,
                                std::span<const NodeId> barriers = {});

}  // namespace pendula
