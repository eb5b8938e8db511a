#include "physics/typed/typed_structure.hpp"

#include <algorithm>

#include <fmt/format.h>
#include "physics/instant.hpp"
#include "physics/symbols.hpp"
#include "physics/typed/derivation/coordinate_kinds.hpp"
#include "physics/typed/typed_poses.hpp"

namespace pendula {
namespace {

using Role = Variable::Role;

Variable variable_in(const Apparatus& apparatus, const std::string& name) {
  const auto unit = apparatus.units.find(name);
  return made_up_variable(name, unit != apparatus.units.end() ? unit->second.text : "");
}

Variable coordinate_variable(const TypedModel& model, std::size_t i) {
  Variable made = variable_in(model.apparatus, model.equations.names[i]);
  made.role = Role::coordinate;
  made.coordinate = i;
  if (model.equations.is_angle[i] || made.unit == "rad") {
    made.unit = "rad";
    made.family = "angle";
    if (model.equations.is_angle[i]) made.degree_unit = "°";
  } else if (made.unit.empty() && model.equations.is_length[i]) {
    made.unit = "m";
  }
  return made;
}

/// Its first or second derivative by time.
Variable derivative_variable(const Variable& coordinate, bool second) {
  const auto per_second = [&](const std::string& unit) {
    return unit.empty() ? unit : unit + (second ? "/s²" : "/s");
  };
  Variable made =
      made_up_variable(coordinate.stem + (second ? "_ddot" : "_dot"), per_second(coordinate.unit));
  made.degree_unit = per_second(coordinate.degree_unit);
  made.coordinate = coordinate.coordinate;
  if (second) return made;
  made.role = Role::rate;
  if (coordinate.is_angle()) made.family = "angular_velocity";
  return made;
}

Variable momentum_variable(const Variable& coordinate) {
  Variable made = made_up_variable("p_" + coordinate.stem, coordinate.unit == "rad" ? "kg·m²/s"
                                                           : coordinate.unit == "m" ? "kg·m/s"
                                                                                    : "");
  made.role = Role::momentum;
  made.coordinate = coordinate.coordinate;
  return made;
}

std::vector<Parameter> parameters_of(const TypedModel& model) {
  std::vector<Parameter> all;
  Graph graph = model.equations.graph;
  std::vector<NodeId> places;
  for (const Equations::Body& bob : model.equations.bobs)
    places.insert(places.end(), bob.place.begin(), bob.place.end());
  for (const auto& entry : model.apparatus.parameters) {
    const NodeId input = graph.input(model.layout.constant(all.size()), 0);
    all.push_back({.variable = variable_in(model.apparatus, entry.first),
                   .key = entry.first,
                   .moves_points = depends_past(graph, places, input)});
  }
  if (model.apparatus.parameters.contains("g") || model.apparatus.defines.contains("g")) return all;
  const bool taken = model.apparatus.parameters.contains("gravity");
  all.push_back({{taken ? "g" : "gravity", {}, "𝑔", "m/s²", "", "𝑔"},
                 Parameter::Sign::from_zero,
                 taken ? "g" : "gravity",
                 {{0, 1, -2}}});
  all.back().variable.alias = "g";
  return all;
}

/// Chooses what each bob hangs from and by, where the scene does not say.
class Hanging {
 public:
  Hanging(const TypedValues& values, const State& start) : model_(*values.model) {
    Evaluation poses(values, Routine::poses);
    for (const double spread : {0.0, 0.0113, -0.0271, 0.0457}) {
      State near = start;
      for (std::size_t i = 0; i < near.size(); ++i) near[i] += spread * std::sqrt(static_cast<double>(i + 2));
      samples_.push_back(poses.at(near, 9 * std::abs(spread)).all());
    }
  }

  /// Those before it must be there.
  [[nodiscard]] Bob bob(const std::vector<Bob>& before) const {
    const std::size_t index = before.size();
    const Apparatus::Body body =
        index < model_.apparatus.bobs.size() ? model_.apparatus.bobs[index] : Apparatus::Body();
    Bob made{fmt::format("bob{}", index + 1),
             body.hangs_from.value_or(index),
             Bob::Hanger::none,
             body.shape,
             body.size,
             !body.anchor.empty(),
             !body.end.empty()};
    bool is_rigid = keeps_distance(made, before);
    for (Bob other = made; !body.hangs_from && !made.anchored && !is_rigid && other.hangs_from-- > 0;) {
      is_rigid = keeps_distance(other, before);
      if (is_rigid) made = other;
    }
    const bool is_hung = body.hangs_from || made.anchored || swings(index);
    made.hanger = body.hanger.value_or(is_rigid  ? Bob::Hanger::rod
                                       : is_hung ? Bob::Hanger::string
                                                 : Bob::Hanger::none);
    return made;
  }

 private:
  [[nodiscard]] bool keeps_distance(const Bob& bob, std::vector<Bob> bobs) const {
    bobs.push_back(bob);
    std::vector<BobPose> poses(bobs.size());
    double least = INFINITY;
    double most = 0;
    for (const std::vector<double>& sample : samples_) {
      assemble_poses(
          bobs, [&](std::size_t output) { return sample[output]; }, poses.data(), 1);
      least = std::fmin(least, norm(poses.back().place - poses.back().hinge));
      most = std::fmax(most, norm(poses.back().place - poses.back().hinge));
    }
    return most > 0 && most - least < 1e-9 * most;
  }

  [[nodiscard]] bool swings(std::size_t bob) const {
    const Equations& equations = model_.equations;
    for (std::size_t i = 0; i < model_.layout.second_order; ++i) {
      if (equations.is_angle[i] &&
          depends_past(equations.graph, equations.bobs[bob].place, equations.state[i]))
        return true;
    }
    return false;
  }

  const TypedModel& model_;
  std::vector<std::vector<double>> samples_;
};

}  // namespace

Structure typed_structure(const TypedValues& values, const State& start, const Observer& observer) {
  const TypedModel& model = *values.model;
  const Equations& equations = model.equations;
  const InputLayout& layout = model.layout;
  Structure made{.parameters = parameters_of(model)};
  for (std::size_t i = 0; i < layout.coordinates; ++i) made.state.push_back(coordinate_variable(model, i));
  for (std::size_t i = 0; i < layout.coordinates; ++i) {
    made.state.push_back(derivative_variable(made.state[i], false));
    made.state.back().follows = i >= layout.second_order;
  }
  const Hanging hanging(values, start);
  for (const Equations::Body& bob : equations.bobs) {
    made.bobs.push_back(hanging.bob(made.bobs));
    made.has_depth = made.has_depth || bob.place[2] != Graph::zero || bob.anchor[2] != Graph::zero ||
                     bob.end[2] != Graph::zero;
  }

  // The first of a name is the one that is found, so the scene's own come first.
  Graph graph = equations.graph;
  for (const auto& [name, node] : equations.defined) {
    Variable variable = variable_in(model.apparatus, name);
    // Another name for a number of the state has that number's units.
    if (const std::size_t same = std::ranges::find(equations.state, node) - equations.state.begin();
        same < made.state.size()) {
      variable.unit = made.state[same].unit;
      variable.degree_unit = made.state[same].degree_unit;
      variable.family = made.state[same].family;
      variable.role = made.state[same].role;
      variable.coordinate = made.state[same].coordinate;
    }
    made.observables.push_back(observer(variable, node));
  }
  const auto add_parameter = [&](std::size_t i) {
    made.observables.push_back(observer(made.parameters[i].variable, graph.input(layout.constant(i), 0)));
  };
  for (std::size_t i = 0; i < model.apparatus.parameters.size(); ++i) add_parameter(i);
  add_usual_observables(made, equations.has_energy);
  for (std::size_t bob = 0; bob < made.bobs.size(); ++bob)
    made.observables.push_back(observer({"z", bob, "𝑧", "m", "", "position"}, equations.bobs[bob].place[2]));
  for (std::size_t i = 0; i < layout.coordinates; ++i) {
    made.observables.push_back({derivative_variable(made.state[i], true),
                                [i](const Probe& p) { return p.now.rates().accelerations[i]; }});
    if (i < layout.second_order && equations.has_energy)
      made.observables.push_back(observer(momentum_variable(made.state[i]), equations.momenta[i]));
  }
  if (made.parameters.size() > model.apparatus.parameters.size()) add_parameter(made.parameters.size() - 1);
  return made;
}

}  // namespace pendula
