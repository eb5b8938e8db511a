#include "reading/systems/typed/typed_keys.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <utility>
#include "base/text.hpp"
#include "keys/common_keys.hpp"
#include "keys/quantity_names.hpp"
#include "physics/symbols.hpp"
#include "physics/typed/derivation/name_table.hpp"
#include "physics/typed/typed_system.hpp"

namespace pendula {
namespace {

Apparatus::Body read_bob(const Table& table, std::size_t earlier) {
  const auto& keys = keys_of<BobKeys>();
  table.require(keys.at);
  Apparatus::Body body{read_point(table, keys.at), table.given(keys.mass), table.given(keys.inertia),
                       table.given(keys.angle)};
  if (body.inertia && !body.angle)
    table.fail(keys.inertia, "needs an 'angle', which says how far the body has turned");
  body.hangs_from = table.given(keys.hangs_from, {Bounds{0, static_cast<double>(earlier)}});
  body.anchor = read_point(table, keys.anchor);
  const BobKeys::Shape shape = table[keys.shape];
  body.hanger = shape == BobKeys::Shape::bar ? Bob::Hanger::bar : table.given(keys.link);
  if (shape == BobKeys::Shape::bar) body.end = read_point(table, keys.end);
  body.shape = shape == BobKeys::Shape::cart   ? Bob::Shape::cart
               : shape == BobKeys::Shape::none ? Bob::Shape::none
                                               : Bob::Shape::ball;
  body.size = table[keys.size];
  return body;
}

Apparatus::Regulator read_regulator(const Table& table) {
  const auto& keys = keys_of<RegulatorKeys>();
  return {{table[keys.input], table.path_of(keys.input.name()), table.where(keys.input)},
          table.given(keys.about).value_or(NamedExpressions()),
          table.given(keys.weights).value_or(NamedExpressions()),
          table.given(keys.effort).value_or(ExpressionText{"1"}),
          table.where()};
}

/// What a table gives goes over what it has from the pendulum that it is like, name by name.
template <class Names>
void read_over(const Table& table, const Key<Names>& key, NamedExpressions& all) {
  for (const auto& [name, expression] : table.given(key).value_or(Names())) all[name] = expression;
}

/// The position in a state that a name stands for, and whether it says that its value is in degrees.
std::optional<std::pair<std::size_t, bool>> state_named(const std::string& name, const Structure& structure) {
  for (const bool degrees : {false, true}) {
    if (degrees && !name.ends_with("_deg")) break;
    const auto index = structure.find_in_state(name.substr(0, name.size() - (degrees ? 4 : 0)));
    if (index && !structure.state[*index].follows) return std::pair(*index, degrees);
  }
  return std::nullopt;
}

std::vector<std::string> free_names(const Structure& structure) {
  std::vector<std::string> names;
  for (const Variable& one : structure.state) {
    if (!one.follows) names.push_back(one.name());
  }
  return names;
}

void describe_names(const std::string& key, const NamedExpressions& table, Facts& facts) {
  for (const auto& [name, expression] : table)
    facts.add(fmt::format("{}.{}", key, name), Facts::words(expression));
}

Described described_bob(const Apparatus::Body& body, const Bob& bob) {
  const auto& keys = keys_of<BobKeys>();
  Described described;
  Facts facts(described);
  facts.add(keys.at, body.at);
  facts.add(keys.mass, body.mass);
  facts.add(keys.inertia, body.inertia);
  facts.add(keys.angle, body.angle);
  facts.add(keys.hangs_from, static_cast<int>(bob.hangs_from));
  facts.add(keys.anchor, body.anchor);
  const bool is_bar = bob.hanger == Bob::Hanger::bar;
  facts.add(keys.link, is_bar ? Bob::Hanger::none : bob.hanger);
  facts.add(keys.shape, is_bar
                            ? BobKeys::Shape::bar
                            : std::array{BobKeys::Shape::ball, BobKeys::Shape::cart, BobKeys::Shape::none}.at(
                                  static_cast<std::size_t>(bob.shape)));
  facts.add(keys.end, body.end);
  facts.add(keys.size, body.size);
  return described;
}

}  // namespace

bool TypedKeys::claims(const Table& table) const {
  return table.has(coordinates_) || table.has(rates_) ||
         (!has_common(table, "like") && (table.has(bob_) || table.has(lagrangian_)));
}

void TypedKeys::read_coordinates(const Table& table, Apparatus& apparatus) const {
  if (const auto names = table.given(coordinates_)) {
    if (names->size() > limits::coordinates)
      table.fail(coordinates_, fmt::format("can have at most {} names", limits::coordinates));
    // What it has from another pendulum for coordinates that it lacks is dropped.
    for (const ExpressionText& old : std::exchange(apparatus.coordinates, {})) {
      if (std::ranges::count(*names, old.text) > 0) continue;
      apparatus.forces.erase(old.text);
      for (const char* ending : {"", "_deg", "_dot", "_dot_deg"}) apparatus.start.erase(old.text + ending);
    }
    for (const std::string& name : *names)
      apparatus.coordinates.push_back({name, table.path_of(coordinates_.name()),
                                       table.where(coordinates_, apparatus.coordinates.size())});
  }
  read_over(table, rates_, apparatus.rates);
  if (apparatus.rates.size() > limits::coordinates)
    table.fail(rates_, fmt::format("can have at most {} names", limits::coordinates));
  if (apparatus.coordinates.empty() && apparatus.rates.empty())
    table.fail(coordinates_, R"(must name at least one coordinate, as in ["theta"])");
}

void TypedKeys::read_written_start(const Table& table, Apparatus& apparatus) const {
  if (has_common(table, "start_from") || has_common(table, "mode") || has_common(table, "measured"))
    apparatus.start.clear();
  for (const auto& entry : table.given(start_).value_or(NamedExpressions())) {
    const std::string& name = entry.first;
    apparatus.start.erase(name.ends_with("_deg") ? name.substr(0, name.size() - 4) : name + "_deg");
  }
  read_over(table, start_, apparatus.start);
}

SystemPtr TypedKeys::read_system(const Table& table, const System* like, double gravity) const {
  for (const KeySpec& key : sections_.pendulum.keys) {
    if (key.kind && key.kind != static_cast<const KeySpec&>(coordinates_).kind && table.has(key) &&
        !table.inherits(key))
      table.fail(key, "is for a pendulum with 'lengths'",
                 "with coordinates, starting values go in 'start', masses in [[pendulum.bob]], and friction "
                 "and drives in 'forces'");
  }
  Apparatus apparatus = like != nullptr ? *apparatus_of(*like) : Apparatus();
  apparatus.where = table.where();
  read_coordinates(table, apparatus);
  read_over(table, parameters_, apparatus.parameters);
  read_written_start(table, apparatus);
  read_over(table, forces_, apparatus.forces);
  read_over(table, define_, apparatus.defines);
  read_over(table, units_, apparatus.units);
  if (const auto potential = table.given(potential_)) apparatus.potential = potential;
  if (const auto lagrangian = table.given(lagrangian_)) apparatus.lagrangian = lagrangian;
  const std::vector<Table> bobs = table.tables(bob_);
  if (bobs.size() > limits::links) table.fail(bob_, fmt::format("can come at most {} times", limits::links));
  if (table.has(bob_)) apparatus.bobs.clear();
  for (const Table& bob : bobs) apparatus.bobs.push_back(read_bob(bob, apparatus.bobs.size()));
  const std::vector<Table> events = table.tables(event_);
  if (events.size() > limits::events)
    table.fail(event_, fmt::format("can come at most {} times", limits::events));
  if (table.has(event_)) apparatus.events.clear();
  for (const Table& event : events) {
    const auto& keys = keys_of<EventKeys>();
    apparatus.events.push_back({event.given(keys.name).value_or(""), event[keys.when],
                                event.given(keys.set).value_or(NamedExpressions())});
  }
  if (const Table regulator = table.table(regulator_); regulator.present())
    apparatus.regulator = read_regulator(regulator);
  return typed_system(std::move(apparatus), gravity);
}

State TypedKeys::read_start(const Table& table, const System& system, const HandedStart& handed) const {
  const std::size_t count = system.coordinate_count();
  State start(2 * count);
  if (!table.has(coordinates_) || has_common(table, "start_from") || has_common(table, "mode")) {
    if (handed.coordinates.size() == count) std::ranges::copy(handed.coordinates, start.begin());
    if (handed.rates.size() == count)
      std::ranges::copy(handed.rates, start.begin() + std::ssize(handed.rates));
  }
  const State written = system.written_start();
  for (const auto& [name, expression] : apparatus_of(system)->start) {
    const auto [index, degrees] = state_named(name, system.structure()).value();
    start[index] = written[index];
    if (!std::isfinite(start[index]))
      throw InputError(expression.where,
                       fmt::format("'{}' must be a finite number, not {}", expression.path, start[index]));
    if (!degrees && system.structure().state[index].is_angle() &&
        std::abs(start[index]) > 2 * std::numbers::pi + 1)
      table.reading().warnings.push_back(
          warning(expression.where, fmt::format("'{}' is more than a whole turn in radians", expression.path),
                  fmt::format("did you mean '{}_deg'?", name)));
  }
  return start;
}

MeasuredColumns TypedKeys::read_columns(const Table& measured, const System& system) const {
  measured.require(values_);
  const NamedExpressions values = measured.given(values_).value();
  const std::size_t count = system.coordinate_count();
  MeasuredColumns columns{.key = &static_cast<const KeySpec&>(values_),
                          .texts = std::vector<std::vector<std::string>>(count),
                          .places = std::vector<Location>(count),
                          .in_degrees = std::vector<bool>(count)};
  for (const auto& [name, expression] : values) {
    const auto own = state_named(name, system.structure());
    if (own && own->first < count) {
      if (!columns.texts[own->first].empty())
        measured.fail(values_, fmt::format("gives {} twice", system.structure().state[own->first].name()));
      columns.texts[own->first] = {expression.text};
      columns.places[own->first] = expression.where;
      columns.in_degrees[own->first] = own->second;
      continue;
    }
    check_made_up_name(name, expression);
    const auto known = system.structure().find_observable(name);
    const NamedExpressions& units = apparatus_of(system)->units;
    columns.others.push_back(known ? system.structure().observables[*known].variable
                                   : made_up_variable(name, units.contains(name) ? units.at(name).text : ""));
    columns.texts.push_back({expression.text});
    columns.places.push_back(expression.where);
    columns.in_degrees.push_back(false);
  }
  for (std::size_t i = 0; i < count; ++i) {
    const std::string name = system.structure().state[i].name();
    if (columns.texts[i].empty())
      measured.fail(values_, fmt::format("needs a column for the coordinate \"{}\"", name),
                    fmt::format(R"(add one, as in {} = "col2")", name));
  }
  return columns;
}

std::vector<double> TypedKeys::read_spread(const Table& ensemble, const System& system) const {
  if (!ensemble.has(spread_))
    ensemble.fail(fmt::format("needs the spread of its start, as in spread = {{ {} = 0.001 }}",
                              system.structure().state[0].name()));
  std::vector<double> spread(system.structure().state.size());
  const NamedNumbers given = ensemble.given(spread_).value();
  for (const auto& [name, expression] : given) {
    const auto own = state_named(name, system.structure());
    if (!own)
      check_names_in({{name, expression}}, free_names(system.structure()), "a coordinate or the rate of one");
    spread[own.value().first] =
        evaluate(expression.text).value() * (own.value().second ? radians_per_degree : 1);
  }
  return spread;
}

void TypedKeys::review_system(const Table& table, const System& system) const {
  const Apparatus& apparatus = *apparatus_of(system);
  const NamedNumbers own = table.given(parameters_).value_or(NamedNumbers());
  for (const std::string& name : unused_parameters(system)) {
    if (own.contains(name) && !table.inherits(parameters_))
      table.reading().warnings.push_back(
          warning(own.at(name).where,
                  fmt::format("'{}' is not used by any of the pendulum's expressions", own.at(name).path),
                  "use it, or remove it"));
  }
  std::vector<std::string> known;
  for (const Observable& one : system.structure().observables) {
    if (one.variable.is_made_up) known.push_back(one.variable.name());
  }
  check_names_in(table.given(units_).value_or(NamedExpressions()), known, "one of the pendulum's own names");
  table.warn_if_idle(apparatus.parameters.contains("g") || apparatus.defines.contains("g"),
                     {*sections_.pendulum.find("gravity")}, "the pendulum has a 'g' of its own");
  const bool has_weight = std::ranges::any_of(
      apparatus.bobs, [](const Apparatus::Body& bob) { return bob.mass && !evaluate(bob.at[1].text); });
  for (const auto* key : {&potential_, &lagrangian_}) {
    const std::vector<Token> tokens = tokens_of(table.given(*key).value_or(ExpressionText()).text);
    if (has_weight && std::ranges::count(tokens, "g", &Token::text) > 0)
      table.warn(*key, "has g in it, but the weight of each bob with a 'mass' is counted already",
                 "leave out m g y, or the bobs' 'mass'; for another term with g, such as buoyancy, give it a "
                 "name in 'define'");
  }
  if (const auto controller = system.controller(); controller && controller->fault)
    table.reading().warnings.push_back(*controller->fault);
}

void TypedKeys::describe(const Pendulum& pendulum, Facts& facts) const {
  const Apparatus& apparatus = *apparatus_of(pendulum.system());
  facts.add(coordinates_, apparatus.coordinates);
  for (const auto& [key, values] : resolved_names(pendulum.members[0])) {
    for (const auto& [name, value] : values) facts.add(fmt::format("{}.{}", key, name), Facts::words(value));
  }
  facts.add(potential_, apparatus.potential);
  facts.add(lagrangian_, apparatus.lagrangian);
  describe_names(forces_.name(), apparatus.forces, facts);
  describe_names(define_.name(), apparatus.defines, facts);
  describe_names(rates_.name(), apparatus.rates, facts);
  describe_names(units_.name(), apparatus.units, facts);
  for (std::size_t i = 0; i < apparatus.bobs.size(); ++i)
    facts.add_table(fmt::format("bob.{}", i + 1),
                    described_bob(apparatus.bobs[i], pendulum.structure().bobs[i]));
  for (std::size_t i = 0; i < apparatus.events.size(); ++i) {
    facts.add(fmt::format("event.{}.when", i + 1), Facts::words(apparatus.events[i].when));
    describe_names(fmt::format("event.{}.set", i + 1), apparatus.events[i].set, facts);
  }
  if (const auto& regulator = apparatus.regulator) {
    facts.add("lqr.input", regulator->input.text);
    describe_names("lqr.about", regulator->about, facts);
    describe_names("lqr.weights", regulator->weights, facts);
    facts.add("lqr.effort", Facts::words(regulator->effort));
  }
  if (pendulum.ensemble) facts.add(spread_.name(), Facts::words(pendulum.ensemble->spread));
}

}  // namespace pendula
