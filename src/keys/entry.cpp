#include "keys/entry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "expressions/expression.hpp"
#include "scene/color/colors.hpp"

namespace pendula {

void Entry::fail(const std::string& message, const std::string& remedy) const {
  throw InputError(node.where, fmt::format("'{}' {}", path, message), remedy);
}

std::string Entry::described() const {
  switch (node.kind) {
    case Node::Kind::table: return "a table";
    case Node::Kind::list: return "a list";
    case Node::Kind::text: return node.text.size() > 60 ? "a long text" : fmt::format("\"{}\"", node.text);
    case Node::Kind::number: return fmt::format("{}", node.number);
    case Node::Kind::flag: return node.number != 0 ? "true" : "false";
    case Node::Kind::date: break;
  }
  return "a date";
}

void Entry::read(double& number) const {
  if (node.kind != Node::Kind::number && node.kind != Node::Kind::text)
    fail("must be a number, not " + described());
  if (node.kind == Node::Kind::text && std::ranges::count(key.words, lower_case(node.text)) > 0) {
    number = lower_case(node.text) == key.words[0] ? INFINITY : -INFINITY;
    return;
  }
  const auto value = node.kind == Node::Kind::number ? node.number : evaluate(node.text);
  if (!value) {
    for (const Token& token : tokens_of(node.text)) {
      std::vector<std::string> known = built_in_names();
      known.insert(known.end(), key.words.begin(), key.words.end());
      if (const std::string near = suggestion(token.text, known); token.kind == Token::Kind::name &&
                                                                  token.text.size() > 2 &&
                                                                  token.text != node.text && !near.empty())
        throw InputError(
            within_text(node.where, token.column),
            fmt::format("'{}' must be a number, and \"{}\" has the unknown name '{}' at column {}", path,
                        node.text, token.text, token.column),
            near);
    }
    std::vector<std::string> choices{"a number"};
    for (const std::string& word : key.words) choices.push_back(literal_of(word));
    fail(fmt::format("must be {}, not {}", listed(choices), described()),
         suggestion(node.text, key.words).empty() ? expression_rules() : suggestion(node.text, key.words));
  }
  number = *value;
  // Only a key that can wait for ever is given a moment that never comes.
  if (node.is_settled_time() && std::isinf(number)) return;
  const auto refuse = [&](const std::string& rule) {
    fail(node.is_settled_time()
             ? fmt::format("must be {}, but \"{}\" comes to {:.6g}", rule, node.text, number)
             : fmt::format("must be {}, not {}", rule, number));
  };
  const Bounds bounds = narrowed.bounds.value_or(key.bounds);
  if (!std::isfinite(number)) refuse("a finite number");
  if (bounds.low > 0 && bounds.low < 1 && number <= 0) refuse("positive");
  if (number < bounds.low) refuse(fmt::format("at least {}", bounds.low));
  if (number > bounds.high) refuse(fmt::format("at most {}", bounds.high));
  if ((key.type == Type::whole || key.type == Type::wholes) && number != std::floor(number))
    refuse("a whole number");
}

void Entry::read(bool& flag) const {
  if (node.kind != Node::Kind::flag) fail("must be true or false, without quotes, not " + described());
  flag = node.number != 0;
}

void Entry::read(std::string& text) const {
  if (node.kind != Node::Kind::text) fail("must be text in quotes, not " + described());
  if (node.text.size() > limits::text_bytes)
    fail(fmt::format("can be at most {} bytes long", limits::text_bytes));
  // In double quotes, the \t of \theta and the \f of \frac are such characters.
  const auto is_control = [&](unsigned char c) {
    return c < ' ' && c != '\n' && (c != '\t' || key.refers == Refers::tex);
  };
  if (std::ranges::any_of(node.text, is_control))
    fail("has a tab or control character in it", "text with backslashes goes in single quotes");
  text = node.text;
}

void Entry::read(Color& color) const {
  const auto parsed = parse_color(as<std::string>());
  if (!parsed) {
    fail(fmt::format("has the unknown colour {}: use #rgb, #rrggbb, #rrggbbaa or a name such as blue",
                     described()),
         suggestion(node.text, color_names()));
  }
  color = *parsed;
}

void Entry::read(Colormap& map) const {
  if (node.kind != Node::Kind::list) return read(map.name);
  read(map.colors);
  if (map.colors.size() < 2 || map.colors.size() > 256)
    fail("must have from 2 to 256 colours, or be a name such as \"viridis\"");
  if (std::ranges::any_of(map.colors, [](const Color& color) { return color.alpha < 1; }))
    fail("must have only opaque colours");
}

void Entry::read(Vec2& point) const {
  const std::vector<Entry> both = items(2, "x and y");
  point = {both[0].as<double>(), both[1].as<double>()};
}

void Entry::read(Vec3& point) const {
  const std::vector<Entry> all = items(node.children.size() == 3 ? 3 : 2, "x and y, and perhaps z");
  point = {{all[0].as<double>(), all[1].as<double>()}, all.size() == 3 ? all[2].as<double>() : 0};
}

void Entry::read(ExpressionText& expression) const {
  if (node.kind != Node::Kind::number && node.kind != Node::Kind::text)
    fail("must be a number, or an expression in quotes, not " + described());
  if (key.type == Type::named_numbers && node.kind == Node::Kind::text) {
    if (const auto compiled = Expression::compile(node.text); compiled && !compiled->names().empty())
      fail(fmt::format("must be a number, but has the name \"{}\" in it", compiled->names()[0].text),
           "a value that follows from others goes in 'define'");
  }
  const bool is_number = node.kind == Node::Kind::number || key.type == Type::named_numbers;
  expression = {is_number ? literal_of(as<double>()) : as<std::string>(), path, node.where};
}

void Entry::read(NamedExpressions& table) const {
  if (!holds_made_up_names(key.name)) throw std::logic_error(path + " has lost the letter case of its names");
  if (node.kind != Node::Kind::table)
    fail("must be a table of names, as in { a = 1, b = 2 }, not " + described());
  if (node.children.size() > limits::names) fail(fmt::format("can have at most {} names", limits::names));
  for (const Node& child : node.children)
    table[child.key] = Entry{child, key, path + "." + child.key, narrowed}.as<ExpressionText>();
}

void Entry::read(Size& size) const {
  const std::vector<Entry> both = items(2, "width and height");
  size = {both[0].as<int>(), both[1].as<int>()};
}

void Entry::read(Range& range) const {
  const std::vector<Entry> both = items(2, "the lowest and the highest");
  range = {both[0].as<double>(), both[1].as<double>()};
  if (!(range.high - range.low > 1e-13 * (std::abs(range.low) + 1e-20)))
    fail(range.high > range.low ? "is too narrow for the 16 digits of a double to resolve"
                                : "must go from a lower value to a higher one");
}

void Entry::read(Place& place) const {
  const std::vector<Entry> all = items(4, "left, top, width and height, as fractions of the frame");
  place = {all[0].as<double>(), all[1].as<double>(), all[2].as<double>(), all[3].as<double>()};
  if (place.width < 0.02 || place.height < 0.02) fail("needs a width and height of at least 0.02");
  if (std::max(place.left + place.width, place.top + place.height) > 1 + 1e-9)
    fail("reaches out of the frame: left + width and top + height can be at most 1");
}

std::size_t Entry::word_position() const {
  const auto word = as<std::string>();
  const auto found = std::ranges::find(key.words, lower_case(word));
  if (found == key.words.end())
    fail(fmt::format("must be {}, not \"{}\"", listed(key.words), word), suggestion(word, key.words));
  return found - key.words.begin();
}

std::vector<Entry> Entry::items(std::size_t count, std::string_view meaning) const {
  if (node.kind != Node::Kind::list) {
    if (key.type == Type::texts || key.type == Type::choices) return {*this};
    fail("must be a list in [square brackets], not " + described());
  }
  if (count != 0 && node.children.size() != count)
    fail(
        fmt::format("has {}, but needs {}: {}", counted(std::ssize(node.children), "value"), count, meaning));
  std::vector<Entry> all;
  all.reserve(node.children.size());
  for (const Node& child : node.children) all.push_back({child, key, path, {narrowed.bounds}});
  return all;
}

}  // namespace pendula
