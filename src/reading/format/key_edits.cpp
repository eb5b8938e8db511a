#include "reading/format/key_edits.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "expressions/expression.hpp"

namespace pendula {
namespace {

std::string rounded_literal(double value, int decimals) {
  const double scale = std::pow(10, decimals);
  // Adding 0 turns -0 into 0.
  return literal_of(std::round(value * scale) / scale + 0.0);
}

/// The expression without a final added number, such as an earlier gesture leaves.
std::string without_last_term(const std::string& expression) {
  const std::size_t digits = expression.find_last_not_of("0123456789.");
  if (digits == std::string::npos || digits < 3 || digits + 1 == expression.size()) return expression;
  const std::string joint = expression.substr(digits - 2, 3);
  std::string rest = expression.substr(0, digits - 2);
  return (joint == " + " || joint == " - ") && Expression::compile(rest) ? rest : expression;
}

}  // namespace

std::optional<double> number_in(const Node* node) {
  if (node == nullptr) return std::nullopt;
  return node->kind == Node::Kind::number ? node->number : evaluate(node->text);
}

void set_key(SceneText& text, const KeyPath& path, const std::string& literal) {
  static_cast<void>(key_at(path));
  text.set(path, literal);
  drop_rivals(text, path);
}

void set_number(SceneText& text, const KeyPath& path, double value, int decimals,
                std::optional<double> named_time) {
  const Node* old = text.find(path);
  const std::optional<double> now = named_time ? named_time : number_in(old);
  if (now == value) return;
  if (old == nullptr || old->kind != Node::Kind::text || !now)
    return set_key(text, path, rounded_literal(value, decimals));
  const std::string kept = without_last_term(old->text);
  const double rest = value - *now + evaluate("0" + old->text.substr(kept.size())).value();
  const std::string term = rounded_literal(std::abs(rest), decimals);
  text.set(path,
           string_literal(term == "0" ? kept : fmt::format("{} {} {}", kept, rest < 0 ? '-' : '+', term)));
}

void remove_key(SceneText& text, KeyPath path) {
  static_cast<void>(key_at(path));
  const auto holds_only_it = [&](const KeyPath& outer) {
    const Node* node = text.find(outer);
    return !outer.empty() && !is_position(outer.back()) && node != nullptr && node->children.size() == 1;
  };
  while (text.find(path) != nullptr && holds_only_it(above(path))) path.pop_back();
  text.erase(path);
}

void drop_rivals(SceneText& text, const KeyPath& path) {
  const KeyPath table = above(path);
  if (is_position(path.back()) || text.find(table) == nullptr) return;
  if (!table.empty() && key_at(table).holds_names()) return drop_rivals(text, table);
  std::vector<std::string> rivals;
  for (const Node& entry : text.find(table)->children) {
    if (section_at(table).are_rivals(entry.key, path.back())) rivals.push_back(entry.key);
  }
  for (const std::string& rival : rivals) text.erase(below(table, rival));
}

std::string list_literal(std::span<const double> values, double unit, int digits) {
  std::vector<std::string> items;
  items.reserve(values.size());
  for (const double value : values) items.push_back(fmt::format("{:.{}g}", value / unit + 0.0, digits));
  return fmt::format("[{}]", fmt::join(items, ", "));
}

KeyPath last_of(const SceneText& text, const KeyPath& list) {
  return below(list, std::to_string(text.find(list)->children.size() - 1));
}

}  // namespace pendula
