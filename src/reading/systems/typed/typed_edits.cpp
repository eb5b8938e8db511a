// How the studio and the fit see a typed pendulum, and write it into a scene's text.

#include <fmt/format.h>

#include <cmath>

#include <fmt/ranges.h>
#include "keys/common_keys.hpp"
#include "physics/typed/typed_system.hpp"
#include "reading/format/key_edits.hpp"
#include "reading/systems/typed/typed_keys.hpp"

namespace pendula {

std::map<std::string, std::map<std::string, double>> TypedKeys::resolved_names(const Member& member) const {
  std::map<std::string, std::map<std::string, double>> all;
  const Structure& structure = member.system->structure();
  for (std::size_t i = 0; i < structure.parameters.size(); ++i) {
    if (structure.parameters[i].variable.is_made_up)
      all[parameters_.name()][structure.parameters[i].key] = member.system->parameter(i);
  }
  for (std::size_t i = 0; i < structure.state.size(); ++i) {
    if (!structure.state[i].follows) all[start_.name()][structure.state[i].name()] = member.start[i];
  }
  return all;
}

std::string TypedKeys::example_of(const Section& section, const Member& member) const {
  const std::string first = member.system->structure().state[0].name();
  if (&section == &sections_.ensemble)
    return fmt::format("count = 50\nspread = {{ {} = 0.001 }}", key_literal(first));
  if (section.name == "mode") return "number = 1\namplitude = 0.1";
  if (&section == &keys_of<RegulatorKeys>().section) {
    std::vector<std::string> weights(member.system->coordinate_count());
    for (std::size_t i = 0; i < weights.size(); ++i)
      weights[i] = key_literal(member.system->structure().state[i].name()) + " = 1";
    return fmt::format("{}\nweights = {{ {} }}", section.example, fmt::join(weights, ", "));
  }
  if (section.name != "sweep") return std::string(section.example);
  return fmt::format("vary = {}\nrange = [{:.3g}, {:.3g}]\ncount = 10", string_literal(first),
                     member.start[0], member.start[0] + 0.1);
}

void TypedKeys::connect_example(SceneText& text, const KeyPath& table, const Section& section,
                                const Member& member) const {
  if (&section != &keys_of<RegulatorKeys>().section) return;
  // A regulator's input pushes the first coordinate.
  const KeyPath forces = below(table, forces_.name());
  const std::string first = member.system->structure().state[0].name();
  const NamedExpressions& known = apparatus_of(*member.system)->forces;
  if (text.find(forces) == nullptr) set_key(text, forces, "{}");
  set_key(text, below(forces, first),
          string_literal(known.contains(first) ? known.at(first).text + " + u" : "u"));
}

/// It stays in degrees if it was written so.
void TypedKeys::write_value(SceneText& text, const KeyPath& table, const Variable& variable,
                            double value) const {
  const KeyPath start = below(table, start_.name());
  const bool degrees = text.find(below(start, variable.name() + "_deg")) != nullptr;
  const KeyPath path = below(start, variable.name() + (degrees ? "_deg" : ""));
  if (value != 0 || text.find(path) != nullptr || text.find(below(table, "like")) != nullptr)
    set_key(text, path, fmt::format("{:.10g}", (degrees ? value / radians_per_degree : value) + 0.0));
}

void TypedKeys::write_start(SceneText& text, const KeyPath& table, const Structure& structure,
                            const State& start, bool with_rates) const {
  if (const KeyPath path = below(table, start_.name()); text.find(path) == nullptr) set_key(text, path, "{}");
  for (std::size_t i = 0; i < (with_rates ? start.size() : start.size() / 2); ++i) {
    if (!structure.state[i].follows) write_value(text, table, structure.state[i], start[i]);
  }
}

void TypedKeys::write_coordinate(SceneText& text, const KeyPath& table, const Structure& structure,
                                 State start, std::size_t index, double value) const {
  const KeyPath all = below(table, start_.name());
  if (text.find(all) == nullptr) write_start(text, table, structure, start, true);
  const std::string name = structure.state[index].name();
  if (const KeyPath degrees = below(all, name + "_deg"); text.find(degrees) != nullptr)
    return set_number(text, degrees, value / radians_per_degree, 1);
  set_number(text, below(all, name), value, 3);
}

void TypedKeys::write_nudge(SceneText& text, const KeyPath& table, const Structure& structure,
                            const State& start) const {
  const Variable& first = structure.state[0];
  set_key(text, below(table, start_.name()),
          fmt::format("{{ {} = {:.10g} }}", key_literal(first.name() + (first.is_angle() ? "_deg" : "")),
                      first.is_angle() ? start[0] / radians_per_degree + 0.01 : start[0] + 0.001));
}

void TypedKeys::write_parameter(SceneText& text, const KeyPath& table, const System& system,
                                std::size_t index) const {
  const Parameter& parameter = system.structure().parameters[index];
  set_key(text,
          parameter.variable.is_made_up ? below(below(table, parameters_.name()), parameter.key)
                                        : below(table, "gravity"),
          fmt::format("{:.10g}", system.parameter(index)));
}

}  // namespace pendula
