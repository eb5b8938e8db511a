#include "physics/typed/derivation/name_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numbers>

#include "base/error.hpp"
#include "base/text.hpp"

namespace pendula {
namespace {

/// One that differs only in its letter case comes first, however short it is.
std::string hint_for_name(const std::string& name, const std::vector<std::string>& known) {
  for (const std::string& other : known) {
    if (lower_case(other) == lower_case(name))
      return fmt::format("did you mean '{}'? Letter case matters here", other);
    if (name == other + "_deg")
      return fmt::format("angles here are in radians, so write {} * 180 / pi", other);
  }
  return suggestion(name, known);
}

void check_syntax(const Syntax& syntax, const ExpressionText& expression, const NameTable& names) {
  if (!syntax.fault) return;
  if (const auto call = unknown_function_in(expression.text)) {
    const std::string near = suggestion(call->text == "ln" ? "log" : call->text, built_in_names());
    throw InputError(within_text(expression.where, call->column),
                     fmt::format("'{}' has the unknown function \"{}\" at column {}", expression.path,
                                 call->text, call->column),
                     names.is_own(call->text)                    ? "a product needs its *"
                     : near.empty() || call->text.ends_with('h') ? expression_rules()
                                                                 : near);
  }
  const bool has_prime = expression.text.find('\'') != std::string::npos;
  throw InputError(within_text(expression.where, syntax.fault->column),
                   fmt::format("'{}' is not a whole expression, and goes wrong at column {}", expression.path,
                               syntax.fault->column),
                   has_prime ? "write a rate as theta_dot" : syntax.fault->remedy);
}

}  // namespace

void check_made_up_name(const std::string& name, const ExpressionText& source) {
  const Syntax syntax = parse_expression(name);
  if (!syntax.fault && syntax.names.size() == 1 && syntax.names[0].text == name &&
      name.find('.') == std::string::npos)
    return;
  throw InputError(
      source.where,
      fmt::format("'{}' has \"{}\", which an expression could not use as a name", source.path, name),
      "a name has only letters, digits and _, and does not start with a digit");
}

void check_names_in(const NamedExpressions& table, const std::vector<std::string>& known,
                    std::string_view what) {
  for (const auto& [name, entry] : table) {
    if (std::ranges::count(known, name) > 0) continue;
    const std::string near = hint_for_name(name, known);
    throw InputError(entry.where,
                     fmt::format("'{}' names \"{}\", which is not {}",
                                 entry.path.substr(0, entry.path.size() - name.size() - 1), name, what),
                     !near.empty() || known.empty() ? near : "use " + listed(known));
  }
}

void NameTable::declare_own(const std::string& name, const ExpressionText& source, Make make) {
  check_made_up_name(name, source);
  const auto [entry, is_new] = own_.try_emplace(name, Meaning{std::move(make), {}, source.path});
  if (!is_new)
    throw InputError(source.where,
                     fmt::format("'{}' has the name \"{}\", which '{}' has taken already", source.path, name,
                                 entry->second.path),
                     "give each a name of its own");
}

Symbol NameTable::value_of(const std::string& name, Meaning& meaning) {
  if (meaning.value) return {graph_, *meaning.value};
  std::vector<std::string> circle;
  for (const auto& [other, its_meaning] : open_) {
    if (its_meaning == &meaning || !circle.empty()) circle.push_back(other);
  }
  if (!circle.empty())
    throw InputError(reading_.back()->where,
                     fmt::format("'{}' is defined in a circle: {} needs {}", reading_.back()->path,
                                 fmt::join(circle, " needs "), name),
                     "one of them must be written without the others");
  open_.emplace_back(name, &meaning);
  const Symbol value = meaning.make();
  open_.pop_back();
  meaning.value = value.id;
  return value;
}

Symbol NameTable::named(const Token& token, const ExpressionText& expression) {
  if (is_own(token.text)) return own(token.text);
  if (token.kind == Token::Kind::built_in) return {graph_, graph_->number(std::numbers::pi)};
  if (built_in_.contains(token.text)) return built_in(token.text);
  std::vector<std::string> known;
  for (const auto* table : {&own_, &built_in_}) {
    for (const auto& entry : *table) {
      if (entry.first.find(' ') == std::string::npos) known.push_back(entry.first);
    }
  }
  known.emplace_back("pi");
  const std::string near = hint_for_name(token.text, known);
  throw InputError(
      within_text(expression.where, token.column),
      fmt::format("'{}' has the unknown name \"{}\" at column {}", expression.path, token.text, token.column),
      near.empty() || (token.text.size() == 1 && near.find("case") == std::string::npos)
          ? "add it to 'parameters' or 'define'"
          : near);
}

Symbol NameTable::operator()(const ExpressionText& expression) {
  const Syntax syntax = parse_expression(expression.text);
  check_syntax(syntax, expression, *this);
  reading_.push_back(&expression);
  std::vector<NodeId> meanings(syntax.names.size());
  for (std::size_t i = 0; i < meanings.size(); ++i) meanings[i] = named(syntax.names[i], expression).id;
  reading_.pop_back();
  const NodeId value = imported(syntax, meanings, *graph_);
  built_.emplace_back(expression, value);
  return {graph_, value};
}

}  // namespace pendula
