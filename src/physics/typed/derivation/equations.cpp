// Gives a scene's expressions their meaning, and hands them to Lagrange.

#include "physics/typed/derivation/equations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "base/error.hpp"
#include "base/limits.hpp"
#include "expressions/derivative.hpp"
#include "physics/typed/derivation/coordinate_kinds.hpp"
#include "physics/typed/derivation/lagrange.hpp"
#include "physics/typed/derivation/name_table.hpp"

namespace pendula {
namespace {

Equations with_inputs(const Apparatus& apparatus) {
  Equations made;
  made.graph.most_nodes = limits::graph_nodes;
  for (const ExpressionText& coordinate : apparatus.coordinates) made.names.push_back(coordinate.text);
  for (const auto& entry : apparatus.rates) made.names.push_back(entry.first);
  InputLayout& layout = made.layout = {apparatus.coordinates.size(), made.names.size()};
  layout.constants = apparatus.parameters.size() + 1 + (apparatus.regulator ? layout.free() : 0);
  for (std::size_t i = 0; i < 2 * layout.coordinates; ++i)
    made.state.push_back(made.graph.input(i, i < layout.second_order  ? tag::coordinate
                                             : i < layout.coordinates ? tag::first_order
                                                                      : tag::rate));
  made.time = made.graph.input(layout.time(), tag::time);
  // The order of nodes decides that of some sums, so it must not depend on which name is used first.
  for (std::size_t i = 0; i < layout.constants; ++i) made.graph.input(layout.constant(i), 0);
  return made;
}

class Derivation {
 public:
  Derivation(const Apparatus& apparatus, const Equations* open_loop)
      : apparatus_(apparatus), open_loop_(open_loop), made_(with_inputs(apparatus)) {
    declare_own_names();
    declare_built_in_names();
  }

  Equations result() && {
    find_motion();
    find_bobs();
    find_coordinate_kinds(made_);
    if (made_.bobs.empty()) add_usual_bob();
    for (const auto& entry : apparatus_.defines) made_.defined[entry.first] = names_.own(entry.first).id;
    if (apparatus_.regulator) find_regulator(*apparatus_.regulator);
    for (const Apparatus::Event& event : apparatus_.events) {
      if (!is_open_loop()) made_.events.push_back(derive_event(event));
    }
    made_.start = state_from(apparatus_.start);
    for (const auto& entry : apparatus_.parameters) {
      if (!names_.is_used(entry.first)) made_.unused_parameters.push_back(entry.first);
    }
    made_.sources = names_.built();
    made_.graph.most_nodes = SIZE_MAX;
    return std::move(made_);
  }

 private:
  Symbol symbol(NodeId id) { return {&made_.graph, id}; }
  Symbol constant(std::size_t index) { return symbol(made_.graph.input(layout_.constant(index), 0)); }
  [[nodiscard]] bool is_open_loop() const { return apparatus_.regulator && open_loop_ == nullptr; }

  /// An expression that may not have these tags, for the reason that `what` gives.
  Symbol without(Tags forbidden, const ExpressionText& expression, std::string_view what) {
    const Symbol value = names_(expression);
    if ((value.tags() & forbidden) != 0)
      throw InputError(expression.where, fmt::format("'{}' can depend only on {}", expression.path, what));
    return value;
  }
  Symbol of_place(const ExpressionText& expression) {
    return without(tag::rate | tag::acceleration | tag::control, expression,
                   "coordinates, parameters and the time, and not on rates");
  }
  Symbol of_state(const ExpressionText& expression, Tags also_barred = 0) {
    return without(tag::acceleration | also_barred, expression,
                   also_barred == 0
                       ? "the state and the time, and not on an acceleration"
                       : "the state and the time, and not on an acceleration or a regulator's input");
  }
  Symbol of_parameters(const ExpressionText& expression) {
    return without(~Tags{}, expression, "parameters");
  }

  void declare_own_names() {
    for (std::size_t i = 0; i < layout_.coordinates; ++i) {
      const std::string& name = made_.names[i];
      const ExpressionText& source =
          i < layout_.second_order ? apparatus_.coordinates[i] : apparatus_.rates.at(name);
      names_.declare_own(name, source, [this, i] { return symbol(made_.state[i]); });
      if (i < layout_.second_order)
        names_.declare_own(name + "_dot", source, [this, i] { return symbol(made_.state[layout_.rate(i)]); });
    }
    for (std::size_t i = 0; const auto& [name, source] : apparatus_.parameters)
      names_.declare_own(name, source, [this, index = i++] { return constant(index); });
    for (const auto& entry : apparatus_.defines)
      names_.declare_own(entry.first, entry.second, [this, &entry] { return names_(entry.second); });
    if (const auto& regulator = apparatus_.regulator)
      names_.declare_own(regulator->input.text, regulator->input, [this] { return control(); });
  }

  void declare_built_in_names() {
    for (const char* name : {"t", "time"})
      names_.declare_built_in(name, [this] { return symbol(made_.time); });
    for (const char* name : {"g", "gravity"})
      names_.declare_built_in(name, [this] { return constant(apparatus_.parameters.size()); });
    names_.declare_built_in("kinetic", [this] { return lagrange_.kinetic_energy(terms()); });
    names_.declare_built_in("potential", [this] { return lagrange_.potential_energy(terms()); });
    names_.declare_built_in("energy",
                            [this] { return names_.built_in("kinetic") + names_.built_in("potential"); });
    for (std::size_t i = 0; i < layout_.coordinates; ++i) {
      const std::string& name = made_.names[i];
      names_.declare_built_in(name + "_ddot", [this, i] { return lagrange_.rate_of_change(rate_of(i)); });
      if (i < layout_.second_order) {
        names_.declare_built_in("p_" + name, [this, i] { return lagrange_.momentum(terms(), i); });
      } else {
        names_.declare_built_in(name + "_dot", [this, &name] { return of_state(apparatus_.rates.at(name)); });
      }
    }
    for (const auto& entry : apparatus_.defines)
      names_.declare_built_in(entry.first + "_dot",
                              [this, &entry] { return lagrange_.rate_of_change(names_.own(entry.first)); });
    for (std::size_t bob = 0; bob < apparatus_.bobs.size(); ++bob) {
      for (std::size_t axis = 0; axis < 3; ++axis)
        names_.declare_built_in(axis_name(bob, axis), [this, &at = apparatus_.bobs[bob].at, axis] {
          return axis < at.size() ? of_place(at[axis]) : symbol(Graph::zero);
        });
      names_.declare_built_in(fmt::format("speed{}", bob + 1), [this, bob] {
        Symbol squares = symbol(Graph::zero);
        for (std::size_t axis = 0; axis < 3; ++axis) {
          const Symbol velocity = lagrange_.rate_of_change(place(bob, axis));
          squares += velocity * velocity;
        }
        return squares.apply(Op::sqrt);
      });
    }
    names_.declare_built_in("the Lagrangian", [this] { return find_terms(); });
  }

  static std::string axis_name(std::size_t bob, std::size_t axis) {
    return fmt::format("{}{}", "xyz"[axis], bob + 1);
  }
  Symbol place(std::size_t bob, std::size_t axis) { return names_.built_in(axis_name(bob, axis)); }
  Symbol rate_of(std::size_t i) {
    return i < layout_.second_order ? symbol(made_.state[layout_.rate(i)])
                                    : names_.built_in(made_.names[i] + "_dot");
  }
  /// A scene's own g is its gravity, unless that is the name of a coordinate.
  Symbol gravity() {
    return apparatus_.parameters.contains("g") || apparatus_.defines.contains("g") ? names_.own("g")
                                                                                   : names_.built_in("g");
  }

  Symbol find_terms() {
    terms_ = {{}, symbol(Graph::zero), symbol(Graph::zero)};
    for (std::size_t i = 0; const Apparatus::Body& body : apparatus_.bobs) {
      const std::size_t bob = i++;
      if (body.inertia) terms_.freedoms.push_back({of_place(*body.inertia), of_place(body.angle.value())});
      if (!body.mass) continue;
      const Symbol mass = of_place(*body.mass);
      for (std::size_t axis = 0; axis < 3; ++axis) terms_.freedoms.push_back({mass, place(bob, axis)});
      terms_.gravity += (mass * gravity()) * place(bob, 1);
    }
    if (apparatus_.lagrangian) terms_.extra += of_state(*apparatus_.lagrangian, tag::control);
    if (apparatus_.potential) terms_.extra -= of_state(*apparatus_.potential, tag::control);
    return terms_.extra;
  }
  const Lagrange::Terms& terms() {
    names_.built_in("the Lagrangian");
    return terms_;
  }

  void find_motion() {
    const std::vector<std::string> moved(made_.names.begin(),
                                         made_.names.begin() + std::ssize(apparatus_.coordinates));
    check_names_in(apparatus_.forces, moved, "one of the 'coordinates'");
    const Lagrange::Terms& all = terms();
    for (const std::string& name : moved)
      made_.applied_forces.push_back(
          apparatus_.forces.contains(name) ? of_state(apparatus_.forces.at(name)).id : Graph::zero);
    for (std::size_t i = 0; i < layout_.coordinates; ++i) made_.rates.push_back(rate_of(i).id);
    lagrange_.solve(all);

    made_.has_energy = std::ranges::any_of(made_.mass_matrix, [](NodeId id) { return id != Graph::zero; });
    made_.gravity_potential = all.gravity.id;
    made_.written_potential = (all.gravity - at_rest(made_.graph, made_)(all.extra)).id;
    made_.kinetic = names_.built_in("kinetic").id;
    made_.potential = names_.built_in("potential").id;
    // Only the linearisation is wanted of an open loop.
    is_solved_ = true;
    if (is_open_loop()) return;
    made_.power = lagrange_.power(all).id;
    Rewriting still = at_rest(made_.graph, made_);
    for (std::size_t i = 0; i < layout_.second_order; ++i) {
      const Symbol force = symbol(made_.applied_forces[i]);
      made_.dissipation = (symbol(made_.dissipation) - (force - still(force)) * rate_of(i)).id;
    }
    for (const std::string& name : moved) made_.momenta.push_back(names_.built_in("p_" + name).id);
    for (std::size_t i = layout_.second_order; i < layout_.coordinates; ++i)
      made_.accelerations.push_back(lagrange_.on_motion(lagrange_.rate_of_change(rate_of(i))).id);
  }

  NodePoint point_of(const std::vector<ExpressionText>& parts) {
    NodePoint point{};
    for (std::size_t axis = 0; axis < parts.size(); ++axis) point.at(axis) = of_place(parts[axis]).id;
    return point;
  }

  void add_bob(Equations::Body bob) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      bob.velocity[axis] = lagrange_.rate_of_change(symbol(bob.place[axis])).id;
      bob.acceleration[axis] = lagrange_.rate_of_change(symbol(bob.velocity[axis])).id;
    }
    made_.bobs.push_back(bob);
  }

  void find_bobs() {
    for (std::size_t i = 0; const Apparatus::Body& body : apparatus_.bobs) {
      const Symbol mass = body.mass ? of_place(*body.mass) : symbol(Graph::zero);
      add_bob({.place = {place(i, 0).id, place(i, 1).id, place(i, 2).id},
               .anchor = point_of(body.anchor),
               .end = point_of(body.end),
               .angle = body.angle ? of_place(*body.angle).id : Graph::zero,
               .mass = mass.id,
               .weight = body.mass ? (mass * gravity()).id : Graph::zero});
      ++i;
    }
  }

  /// With no bob, one shows the motion: a lone angle as a pendulum, and else the first three coordinates.
  void add_usual_bob() {
    Equations::Body bob;
    for (std::size_t i = 0; i < std::min<std::size_t>(layout_.coordinates, 3); ++i)
      bob.place[i] = made_.state[i];
    if (const Symbol angle = symbol(made_.state[0]); layout_.coordinates == 1 && made_.is_angle[0])
      bob.place = {angle.apply(Op::sin).id, (-angle.apply(Op::cos)).id, Graph::zero};
    add_bob(bob);
  }

  /// From a table by the names of a state's free numbers. With `_deg`, a value is in degrees.
  std::map<std::size_t, NodeId> state_from(const NamedExpressions& table, bool takes_degrees = true,
                                           bool is_constant = true) {
    std::vector<std::string> known = made_.names;
    for (std::size_t i = 0; i < layout_.second_order; ++i) known.push_back(made_.names[i] + "_dot");
    std::map<std::size_t, NodeId> values;
    for (const auto& [name, expression] : table) {
      const bool degrees = takes_degrees && name.ends_with("_deg") && std::ranges::count(known, name) == 0;
      const std::size_t index =
          std::ranges::find(known, name.substr(0, name.size() - (degrees ? 4 : 0))) - known.begin();
      if (index == known.size())
        check_names_in({{name, expression}}, known, "a coordinate or the rate of one");
      const double unit = degrees ? std::numbers::pi / 180 : 1;
      if (!values
               .try_emplace(index,
                            (unit * (is_constant ? of_parameters(expression) : of_state(expression))).id)
               .second)
        throw InputError(expression.where,
                         fmt::format("'{}' gives {} a second time", expression.path, known[index]),
                         "keep one of them");
    }
    return values;
  }

  Equations::Event derive_event(const Apparatus::Event& event) {
    const Symbol when = of_state(event.when);
    if (const Op op = made_.graph[when.id].op; op >= Op::less || when.tags() == 0)
      throw InputError(event.when.where,
                       fmt::format("'{}' {}, so it never falls through zero", event.when.path,
                                   op >= Op::less ? "is a test" : "is constant"),
                       R"(write what is zero at that moment, as in "y + 1" for y < -1)");
    const Symbol rate = lagrange_.rate_of_change(when);
    Equations::Event found{when.id, lagrange_.on_motion(rate).id, std::vector<NodeId>(layout_.second_order)};
    if ((when.tags() & tag::rate) == 0) {
      for (std::size_t i = 0; i < layout_.second_order; ++i)
        found.levers[i] = partial_derivative(made_.graph, made_.state[layout_.rate(i)])(rate.id);
      found.acceleration = lagrange_.rate_of_change(rate).id;
    }
    found.state.assign(made_.state.data(), made_.state.data() + layout_.free());
    for (const auto& [index, node] : state_from(event.set, true, false)) found.state[index] = node;
    return found;
  }

  Symbol control() {
    if (is_open_loop()) return symbol(made_.graph.input(layout_.control(), tag::control));
    std::map<std::size_t, NodeId> about = state_from(apparatus_.regulator.value().about);
    Symbol law = symbol(Graph::zero);
    for (std::size_t i = 0; i < layout_.free(); ++i) {
      const Symbol away = symbol(made_.state[i]) - symbol(about[i]);
      law -= constant(apparatus_.parameters.size() + 1 + i) *
             (i < layout_.coordinates && open_loop_->is_periodic[i] ? away.apply(Op::wrap) : away);
    }
    return law;
  }

  void find_regulator(const Apparatus::Regulator& regulator) {
    made_.defined[regulator.input.text] = names_.own(regulator.input.text).id;
    for (auto values : {state_from(regulator.about), state_from(regulator.weights, false)}) {
      for (std::size_t i = 0; i < layout_.free(); ++i) made_.regulator.push_back(values[i]);
    }
    made_.regulator.push_back(of_parameters(regulator.effort).id);
  }

  void refuse_rate_of_control() const {
    if (is_solved_) return;
    const ExpressionText& input = apparatus_.regulator.value().input;
    throw InputError(
        input.where,
        fmt::format("the motion depends on how fast \"{}\" changes, so LQR cannot take it as its input",
                    input.text),
        "let the input be a force or an acceleration, and not the speed of a support");
  }

  const Apparatus& apparatus_;
  const Equations* open_loop_;
  Equations made_;
  const InputLayout& layout_ = made_.layout;
  NameTable names_{made_.graph};
  Lagrange lagrange_{made_, [this](std::size_t i) { return rate_of(i); },
                     [this] { refuse_rate_of_control(); }};
  Lagrange::Terms terms_;
  bool is_solved_ = false;
};

}  // namespace

Equations derive_equations(const Apparatus& apparatus, const Equations* open_loop) {
  try {
    return Derivation(apparatus, open_loop).result();
  } catch (const GraphTooLarge&) {
    throw InputError(apparatus.where,
                     fmt::format("the equations of this pendulum would pass the limit of {} operations",
                                 limits::graph_nodes),
                     "use fewer coordinates, or simpler expressions of them");
  }
}

}  // namespace pendula
