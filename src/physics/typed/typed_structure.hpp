#pragma once

#include <functional>

#include "physics/typed/typed_model.hpp"

namespace pendula {

/// The observable for a node of a typed pendulum's graph.
using Observer = std::function<Observable(Variable, NodeId)>;

/// The names and the shape of a typed pendulum. How its bobs hang is judged from places near `start`.
[[nodiscard]] Structure typed_structure(const TypedValues& values, const State& start,
                                        const Observer& observer);

}  // namespace pendula
