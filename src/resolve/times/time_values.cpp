#include "resolve/times/time_values.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include <fmt/format.h>

#include "base/text.hpp"
#include "expressions/expression.hpp"
#include "keys/entry.hpp"
#include "reading/format/key_paths.hpp"
#include "reading/format/written_values.hpp"

namespace pendula {

bool TimeValue::names_moments() const {
  const auto expression = node->kind == Node::Kind::text ? Expression::compile(node->text) : std::nullopt;
  return expression && !expression->names().empty();
}

void TimeValue::fail(const std::string& message, const std::string& remedy) const {
  Entry{*node, *key, path}.fail(message, remedy);
}

void TimeValue::fail_at(const Token& name, const std::string& message, const std::string& remedy) const {
  throw InputError(within_text(node->where, name.column), fmt::format("'{}' {}", path, message), remedy);
}

void TimeValue::refuse_unknown(const Token& name, std::vector<std::string> known,
                               const std::string& rule) const {
  const std::string message = fmt::format("has the unknown moment '{}'", name.text);
  if (std::ranges::count(known, name.text + ".start") > 0)
    fail_at(name, message, fmt::format("write {0}.start or {0}.end", name.text));
  if (std::ranges::any_of(known, [&](const std::string& one) { return one.starts_with(name.text + "-"); }))
    fail_at(name, message, "a name in a time can have only letters, digits and _, so rename its table");
  std::ranges::copy(built_in_names(), std::back_inserter(known));
  // With "end" for "a.end", the scene would load, and be wrong.
  const auto has_dot = [](const std::string& one) { return one.find('.') != std::string::npos; };
  if (has_dot(name.text)) std::erase_if(known, std::not_fn(has_dot));
  const std::string near = suggestion(name.text, known);
  fail_at(name, message, near.empty() ? rule : near);
}

double TimeValue::evaluate_with(const std::function<double(const Token& name)>& time_of) const {
  if (!names_moments()) return Entry{*node, *key, path, {any_value}}.as<double>();
  const Expression expression = Expression::compile(node->text).value();
  std::vector<double> times;
  for (const Token& name : expression.names()) times.push_back(time_of(name));
  const double time = expression(times);
  if (std::isfinite(time)) return time;
  if (std::ranges::count(times, INFINITY) == 0) fail(fmt::format("must be a finite number, not {}", time));
  return INFINITY;
}

void TimeValue::settle(double seconds) const {
  if (node->text.empty()) node->text = literal_of(node->number);
  node->kind = Node::Kind::number;
  node->number = seconds;
}

std::vector<TimeValue> time_values_in(Node& table, const Section& section) {
  std::vector<TimeValue> all;
  for (const WrittenValue& written : written_values(table, section)) {
    if (written.key->refers != Refers::moment) continue;
    TimeValue value{.node = &table, .key = written.key};
    for (const std::string& step : written.path) {
      value.table = value.node;
      value.node = is_position(step) ? &value.node->children[std::stoul(step)] : value.node->find(step);
      if (!is_position(step)) value.path += (value.path.empty() ? "" : ".") + step;
    }
    if (value.node->kind != Node::Kind::list) {
      all.push_back(value);
      continue;
    }
    for (Node& item : value.node->children) all.push_back({&item, value.table, value.key, value.path});
  }
  return all;
}

}  // namespace pendula
