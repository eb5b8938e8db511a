// How the studio and the fit write a chain into a scene's text.

#include <fmt/format.h>

#include <numbers>

#include "base/error.hpp"
#include "physics/chain/chain_system.hpp"
#include "reading/format/key_edits.hpp"
#include "reading/systems/chain/chain_keys.hpp"

namespace pendula {
namespace {

constexpr int fitted_digits = 10;

KeyPath item_of(const KeyPath& table, const KeySpec& key, std::size_t link) {
  return below(below(table, key.name), std::to_string(link));
}

/// Whether a pendulum is like the one of this name, perhaps by way of others.
bool is_like_in_the_end(const SceneText& text, KeyPath table, const std::string& name) {
  const std::vector<Node>& all = text.find(above(table))->children;
  for (std::size_t steps = 0; steps < all.size(); ++steps) {
    const Node* like = text.find(below(table, "like"));
    if (like == nullptr) return false;
    if (like->text == name) return true;
    const auto next = std::ranges::find_if(all, [&](const Node& one) {
      return one.find("name") != nullptr ? one.find("name")->text == like->text
                                         : std::to_string(&one - all.data() + 1) == like->text;
    });
    table.back() = std::to_string(next - all.begin());
  }
  return false;
}

}  // namespace

double ChainKeys::written_nudge(const SceneText& text, const KeyPath& table, std::size_t link) const {
  const auto given = [&](const KeySpec& key) {
    return number_in(text.find(item_of(table, key, link))).value_or(0);
  };
  return given(nudge_.radians) + given(nudge_.degrees) * radians_per_degree;
}

void ChainKeys::write_start(SceneText& text, const KeyPath& table, const Structure& /*structure*/,
                            const State& start, bool with_rates) const {
  const std::size_t links = start.size() / 2;
  std::vector<double> angles(links);
  for (std::size_t i = 0; i < links; ++i) angles[i] = start[i] - written_nudge(text, table, i);
  set_key(text, below(table, angles_.degrees.name()), list_literal(angles, radians_per_degree));
  if (with_rates)
    set_key(text, below(table, velocities_.degrees.name()),
            list_literal(std::span(start).last(links), radians_per_degree));
}

void ChainKeys::write_coordinate(SceneText& text, const KeyPath& table, const Structure& structure,
                                 State start, std::size_t index, double value) const {
  const double angle = value - written_nudge(text, table, index);
  if (const KeyPath item = item_of(table, angles_.radians, index); text.find(item) != nullptr)
    return set_number(text, item, angle, 3);
  const KeyPath item = item_of(table, angles_.degrees, index);
  if (text.find(item) == nullptr) write_start(text, table, structure, start, false);
  set_number(text, item, angle / radians_per_degree, 1);
}

void ChainKeys::write_nudge(SceneText& text, const KeyPath& table, const Structure& /*structure*/,
                            const State& start) const {
  std::vector<double> nudge(start.size() / 2);
  nudge.back() = 0.01;
  set_key(text, below(table, nudge_.degrees.name()), list_literal(nudge));
}

void ChainKeys::write_parameter(SceneText& text, const KeyPath& table, const System& system,
                                std::size_t index) const {
  const std::vector<Parameter>& all = system.structure().parameters;
  const Parameter& parameter = all[index];
  const std::size_t dot = parameter.key.find('.');
  KeyPath path = below(table, parameter.key.substr(0, dot));
  if (dot != std::string::npos) {
    path.push_back(parameter.key.substr(dot + 1));
    // A torque that came through `like` is written out whole.
    if (const auto& torque = chain_of(system)->forces.get<Torque>(); text.find(path) == nullptr)
      text.set(above(path),
               fmt::format("{{ amplitude = {:.10g}, frequency_hz = {:.10g}, phase_deg = {:.10g} }}",
                           torque.amplitude, torque.rate / (2 * std::numbers::pi),
                           torque.phase * 180 / std::numbers::pi));
  }
  const std::string value = fmt::format("{:.{}g}", system.parameter(index), fitted_digits);
  const auto link = parameter.variable.bob;
  if (!link) return text.set(path, value);
  // Of a list, the other links' values stay as they were written.
  if (text.find(path) != nullptr) return text.set(below(path, std::to_string(*link)), value);
  std::vector<double> values;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (all[i].key == parameter.key) values.push_back(system.parameter(i));
  }
  text.set(path, list_literal(values, 1, fitted_digits));
}

void ChainKeys::write_fitted_start(SceneText& text, const KeyPath& table, const Member& fitted) const {
  for (const std::string& key : split_words(nudge_.names())) text.erase(below(table, key));
  const std::span<const double> start = fitted.start;
  set_key(text, below(table, angles_.radians.name()),
          list_literal(start.first(start.size() / 2), 1, fitted_digits));
  set_key(text, below(table, velocities_.radians.name()),
          list_literal(start.last(start.size() / 2), 1, fitted_digits));
}

// The lists of the pendulums that are like it change too.
void ChainKeys::write_bob_count(SceneText& text, const KeyPath& table, const Pendulum& pendulum,
                                std::size_t count) const {
  if (count < 1 || count > limits::links)
    throw InputError(fmt::format("a pendulum has from 1 to {} links", limits::links));
  if (const KeyPath lengths = below(table, lengths_.name()); text.find(lengths) == nullptr)
    set_key(text, lengths, list_literal(chain_of(pendulum.system())->lengths));

  std::vector<KeyPath> lists;
  const KeyPath all = above(table);
  for (std::size_t i = 0; i < text.find(all)->children.size(); ++i) {
    const KeyPath other = below(all, std::to_string(i));
    if (other != table && !is_like_in_the_end(text, other, pendulum.name)) continue;
    // A chain has as many modes as links.
    if (const KeyPath mode = below(below(other, "mode"), "number");
        number_in(text.find(mode)).value_or(0) > static_cast<double>(count))
      text.set(mode, std::to_string(count));
    for_each_value(text, other, [&](const KeySpec& key, const KeyPath& path) {
      if (key.per_link) lists.push_back(path);
    });
  }
  for (const KeyPath& list : lists) {
    const auto items = [&]() -> const std::vector<Node>& { return text.find(list)->children; };
    while (items().size() > count) text.erase(last_of(text, list));
    while (!items().empty() && items().size() < count)
      text.add_item(list, items().back().kind == Node::Kind::text ? string_literal(items().back().text)
                                                                  : literal_of(items().back().number));
  }
}

}  // namespace pendula
