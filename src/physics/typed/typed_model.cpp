#include "physics/typed/typed_model.hpp"

#include <algorithm>

#include "base/fingerprint.hpp"
#include "expressions/derivative.hpp"
#include "physics/typed/derivation/coordinate_kinds.hpp"
#include "physics/typed/derivation/lagrange.hpp"
#include "physics/typed/typed_steps.hpp"

namespace pendula {
namespace {

using Nodes = std::vector<NodeId>;

void append_nodes(Nodes& all, std::span<const NodeId> more) {
  all.insert(all.end(), more.begin(), more.end());
}

Nodes flow_of(const Equations& equations) {
  Nodes all = equations.rates;
  append_nodes(all, std::span(equations.accelerations).first(equations.layout.second_order));
  return all;
}

std::optional<Roughness> roughness_of(const Equations& equations) {
  const Graph& graph = equations.graph;
  Nodes motion = flow_of(equations);
  append_nodes(motion, std::array{equations.kinetic, equations.potential});
  if ((graph.tags_of(motion) & tag::rough) == 0) return std::nullopt;
  const Nodes needed = graph.needed_by(motion);
  for (const auto& [source, node] : equations.sources) {
    const Nodes own = graph.needed_by({&node, 1});
    const auto matters = [&](NodeId id) {
      return !is_smooth(graph[id].op) && (graph[id].tags & tag::rough) != 0 &&
             std::ranges::binary_search(needed, id);
    };
    if (std::ranges::any_of(own, matters)) return Roughness{source.path, source.where};
  }
  return Roughness{"pendulum"};
}

Nodes jumping_in(const Equations& equations, Graph& graph) {
  Nodes all{graph.simplest(Op::add, equations.kinetic, equations.potential), equations.written_potential};
  append_nodes(all, equations.momenta);
  return all;
}

Nodes of_bobs(const Equations& equations, Routine routine) {
  Nodes all;
  for (const Equations::Body& bob : equations.bobs) {
    append_nodes(all, routine == Routine::velocities ? bob.velocity
                      : routine == Routine::loads    ? bob.acceleration
                                                     : bob.place);
    if (routine == Routine::loads) append_nodes(all, std::array{bob.mass, bob.weight});
    if (routine != Routine::poses) continue;
    append_nodes(all, bob.anchor);
    append_nodes(all, bob.end);
    all.push_back(bob.angle);
  }
  return all;
}

Nodes of_events(const Equations& equations, Routine routine) {
  Nodes all;
  if (routine == Routine::mechanism) {
    for (const Nodes& some : {equations.rates,
                              equations.accelerations,
                              equations.mass_matrix,
                              {equations.power, equations.dissipation}})
      append_nodes(all, some);
  }
  for (const Equations::Event& event : equations.events) {
    append_nodes(all, routine == Routine::mechanism    ? Nodes{event.when, event.rate}
                      : routine == Routine::event_rows ? event.levers
                                                       : event.state);
    if (routine == Routine::event_rows) all.push_back(event.acceleration);
  }
  return all;
}

Nodes tip_of(const Equations& equations, Graph& graph) {
  const Equations::Body& tip = equations.bobs.back();
  Nodes all;
  for (const NodePoint& point : {tip.place, tip.velocity, tip.acceleration}) append_nodes(all, point);
  for (std::size_t i = 0; i < equations.layout.second_order; ++i) {
    Rewriting slope = partial_derivative(graph, equations.state[equations.layout.rate(i)]);
    for (const NodeId part : tip.velocity) all.push_back(slope(part));
  }
  return all;
}

/// Friction is left out, as it is of a chain's normal modes, so only the system's own forces go by the rates.
Nodes small_swings_of(const Equations& equations, Graph& graph) {
  const std::size_t count = equations.layout.second_order;
  Rewriting still = at_rest(graph, equations);
  Nodes all;
  for (std::size_t i = 0; i < count; ++i)
    all.push_back(still(graph.simplest(Op::add, equations.own_forces[i], equations.applied_forces[i])));
  for (const NodeId entry : equations.mass_matrix) all.push_back(still(entry));
  for (const bool by_rate : {false, true}) {
    for (std::size_t j = 0; j < count; ++j) {
      Rewriting slope = partial_derivative(graph, equations.state[by_rate ? equations.layout.rate(j) : j]);
      for (std::size_t i = 0; i < count; ++i)
        all.push_back(still(slope(by_rate ? equations.own_forces[i] : all[i])));
    }
  }
  return all;
}

Nodes linearisation_of(const Equations& equations, Graph& graph) {
  const Nodes flow = flow_of(equations);
  Nodes all = flow;
  for (std::size_t j = 0; j <= flow.size(); ++j) {
    Rewriting slope = partial_derivative(
        graph, j < flow.size() ? equations.state[j] : graph.input(equations.layout.control(), tag::control));
    for (const NodeId rate : flow) all.push_back(slope(rate));
  }
  return all;
}

}  // namespace

TypedModel::TypedModel(Apparatus written)
    : apparatus(std::move(written)),
      key(fingerprint(std::string_view("typed"), apparatus)),
      open_loop(apparatus.regulator ? std::optional(derive_equations(apparatus)) : std::nullopt),
      equations(derive_equations(apparatus, open_loop ? &*open_loop : nullptr)),
      roughness(roughness_of(equations)) {
  Graph graph = equations.graph;
  switches = graph.needed_by(jumping_in(equations, graph));
  std::erase_if(switches, [&](NodeId id) { return !is_switch(graph[id].op) || graph[id].tags == 0; });

  Rewriting by_time = partial_derivative(graph, equations.time);
  Nodes timed = flow();
  for (const Equations::Event& event : equations.events) timed.push_back(event.when);
  waves_ = waves_in(graph, timed, tag::time);
  std::erase_if(waves_, [&](NodeId wave) { return graph[by_time(graph[wave].operands[0])].tags != 0; });
  only_waves_of_time = !depends_past(graph, timed, equations.time, waves_);
}

std::vector<NodeId> TypedModel::flow() const { return flow_of(equations); }

const Program& TypedModel::program(Routine routine) const {
  return programs_.at(static_cast<std::size_t>(routine))([&] { return compile(routine); });
}

Program TypedModel::compile(Routine routine) const {
  const Equations& source = routine >= Routine::regulator ? open_loop.value() : equations;
  Graph graph = source.graph;
  Nodes wanted;
  switch (routine) {
    case Routine::rk4:
    case Routine::euler:
    case Routine::semi_implicit_euler:
    case Routine::increments: wanted = step_nodes(*this, routine, graph); break;
    case Routine::rates: wanted = source.rates; break;
    case Routine::accelerations: wanted = source.accelerations; break;
    case Routine::places:
    case Routine::velocities:
    case Routine::poses:
    case Routine::loads: wanted = of_bobs(source, routine); break;
    case Routine::energy: wanted = {source.kinetic, source.potential}; break;
    case Routine::gravity_potential: wanted = {source.gravity_potential}; break;
    case Routine::power: wanted = {source.power}; break;
    case Routine::dissipation: wanted = {source.dissipation}; break;
    case Routine::mechanism:
    case Routine::event_rows:
    case Routine::event_states: wanted = of_events(source, routine); break;
    case Routine::tip: wanted = tip_of(source, graph); break;
    case Routine::momenta:
      wanted = source.momenta;
      append_nodes(wanted, std::span(source.rates).subspan(layout.second_order));
      break;
    case Routine::pivots:
      wanted = source.pivots;
      for (std::size_t i = 0; i < layout.second_order; ++i)
        wanted.push_back(source.mass_matrix[i * (layout.second_order + 1)]);
      break;
    case Routine::frequencies:
      for (const NodeId wave : waves_)
        wanted.push_back(partial_derivative(graph, source.time)(graph[wave].operands[0]));
      break;
    case Routine::start:
      wanted.resize(2 * layout.coordinates);
      for (const auto& [index, node] : source.start) wanted[index] = node;
      break;
    case Routine::jumps:
      wanted = jumping_in(source, graph);
      append_nodes(wanted, switches);
      break;
    case Routine::small_swings: wanted = small_swings_of(source, graph); break;
    case Routine::regulator: wanted = source.regulator; break;
    case Routine::linearised: wanted = linearisation_of(source, graph); break;
  }
  // A start is computed as any other number of a scene is.
  return {graph, wanted, layout.size(),
          routine == Routine::start ? Program::Sines::precise : Program::Sines::quick};
}

void complete_state(const TypedValues& values, State& state, double time) {
  const InputLayout& layout = values.model->layout;
  if (layout.second_order == layout.coordinates) return;
  Evaluation rates(values, Routine::rates);
  rates.at(state, time);
  for (std::size_t i = layout.second_order; i < layout.coordinates; ++i) state[layout.rate(i)] = rates[i];
}

}  // namespace pendula
