#include "physics/typed/derivation/coordinate_kinds.hpp"

#include <algorithm>

#include "expressions/collector.hpp"
#include "expressions/derivative.hpp"

namespace pendula {
namespace {

/// Whether the roots have an input only in waves that a whole turn of it brings back.
bool repeats_each_turn(Graph& graph, std::span<const NodeId> roots, NodeId input) {
  Rewriting slope_of = partial_derivative(graph, input);
  std::vector<NodeId> waves = waves_in(graph, roots, graph[input].tags);
  std::erase_if(waves, [&](NodeId wave) {
    const auto slope = graph.number_at(slope_of(graph[wave].operands[0]));
    return !slope || *slope != std::floor(*slope);
  });
  return !depends_past(graph, roots, input, waves);
}

/// Whether a bob moves by one metre for each unit of an input.
bool moves_a_bob_in_metres(Equations& equations, NodeId input) {
  Rewriting slope_of = partial_derivative(equations.graph, input);
  Collector collect(equations.graph);
  return std::ranges::any_of(equations.bobs, [&](const Equations::Body& bob) {
    Symbol squares{&equations.graph};
    for (const NodeId part : bob.place) {
      const Symbol slope = squares.at(slope_of(part));
      if (std::abs(equations.graph.number_at(slope.id).value_or(0)) == 1) return true;
      squares += slope * slope;
    }
    return collect(squares).id == Graph::one;
  });
}

}  // namespace

std::vector<NodeId> waves_in(const Graph& graph, std::span<const NodeId> roots, Tags tags) {
  std::vector<NodeId> waves = graph.needed_by(roots);
  std::erase_if(waves, [&](NodeId id) {
    const Op op = graph[id].op;
    return (op != Op::sin && op != Op::cos && op != Op::tan) || (graph[id].tags & tags) == 0;
  });
  return waves;
}

bool depends_past(const Graph& graph, std::span<const NodeId> roots, NodeId input,
                  std::span<const NodeId> barriers) {
  std::vector<bool> is_barrier(graph.size());
  for (const NodeId id : barriers) is_barrier[id] = true;
  std::vector<bool> depends(graph.size());
  for (const NodeId id : graph.needed_by(roots)) {
    const auto [a, b, c] = graph[id].operands;
    depends[id] = !is_barrier[id] && (id == input || depends[a] || depends[b] || depends[c]);
  }
  return std::ranges::any_of(roots, [&](NodeId id) { return depends[id]; });
}

void find_coordinate_kinds(Equations& equations) {
  Graph& graph = equations.graph;
  std::vector<NodeId> places;
  std::vector<NodeId> turns;
  for (const Equations::Body& bob : equations.bobs) {
    places.insert(places.end(), bob.place.begin(), bob.place.end());
    turns.push_back(graph.simplest(Op::sin, bob.angle));
  }
  std::vector<NodeId> dynamics = equations.rates;
  dynamics.push_back(equations.written_potential);
  dynamics.push_back(equations.kinetic);

  for (std::size_t i = 0; i < equations.layout.coordinates; ++i) {
    const NodeId input = equations.state[i];
    const std::vector<NodeId>& telling = depends_past(graph, places, input)  ? places
                                         : depends_past(graph, turns, input) ? turns
                                                                             : dynamics;
    // Nothing but its name tells of one that is only played back.
    const bool is_angle = depends_past(graph, telling, input)
                              ? repeats_each_turn(graph, telling, input)
                              : !equations.has_energy && i < equations.layout.second_order &&
                                    equations.names[i].starts_with("theta");
    equations.is_angle.push_back(is_angle);
    equations.is_periodic.push_back(is_angle &&
                                    repeats_each_turn(graph, {&equations.written_potential, 1}, input));
    equations.is_length.push_back(!is_angle && i < equations.layout.second_order &&
                                  moves_a_bob_in_metres(equations, input));
  }
}

}  // namespace pendula
