#include "scene/table.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/text.hpp"
#include "scene/colors.hpp"
#include "scene/expression.hpp"

namespace pendula {
namespace {

using Kind = Node::Kind;

std::string described(const Node& value) {
  switch (value.kind) {
    case Kind::table: return "a table";
    case Kind::list: return "a list";
    case Kind::text: return value.text.size() > 60 ? "a long text" : fmt::format("\"{}\"", value.text);
    case Kind::number: return fmt::format("{}", value.number);
    case Kind::flag: return value.number != 0 ? "true" : "false";
    case Kind::date: break;
  }
  return "a date";
}

std::string suggestion(std::string_view word, const std::vector<std::string>& candidates) {
  const std::string nearest = nearest_word(word, candidates);
  return nearest.empty() ? "" : fmt::format("; did you mean '{}'?", nearest);
}

std::string hint_for_unknown(const std::string& key, const Section& table) {
  if (table.find(key + "_deg") != nullptr) {
    return fmt::format("; the unit goes in the key: '{0}_deg' or '{0}_rad'", key);
  }
  const Key* top = sections().front().find(key);
  if (top != nullptr && top->type != Type::table && top->type != Type::tables) {
    return fmt::format("; '{}' is a top-level key, so move it above the first [table] of the file", key);
  }
  std::vector<std::string> names;
  for (const Key& known : table.keys) names.emplace_back(known.name);
  if (std::string close = suggestion(key, names); !close.empty()) return close;
  std::vector<std::string> homes;
  for (const Section& other : sections()) {
    if (other.find(key) != nullptr)
      homes.emplace_back(&other == sections().data() ? "the top level" : other.header);
  }
  if (homes.empty() || homes.size() > 3) return "; the keys here are " + listed(names, "and");
  std::string hint = "; it belongs under " + listed(homes);
  std::erase(hint, '`');
  return hint;
}

}  // namespace

Table::Table(const Node& root, Reading& reading)
    : node_(&root), section_(sections().data()), where_(root.where), reading_(&reading) {
  // A later format may have keys that this one lacks, so its number is looked at before they are.
  if (const int format = whole("format", {1, limits::magnitude}).value_or(1); format > scene_format) {
    fail("format", fmt::format("is {}, but this Pendula reads scenes up to format {}", format, scene_format),
         "install a newer Pendula");
  }
  refuse_unknown_keys();
}

Table::Table(const Table& parent, const Key& key, const Node* node)
    : node_(node),
      section_(&section(key.detail)),
      path_(parent.path_of(key.name)),
      where_(node != nullptr ? node->where : parent.where_),
      reading_(parent.reading_) {}

std::vector<Table> Table::subtables(const Node& child) const {
  const Key& key = declared(child.key);
  const std::string path = path_of(child.key);
  if (key.type == Type::table) {
    if (child.kind == Kind::table) return {Table(*this, key, &child)};
    const Key& example = section(key.detail).keys.front();
    fail_at(child, child.key,
            fmt::format("must be one table, not {}: write [{}] in single brackets, and '{} = ...' below it",
                        described(child), path, example.name));
  }
  std::vector<Table> found;
  if (key.type != Type::tables) return found;
  const auto is_table = [](const Node& item) { return item.kind == Kind::table; };
  if (child.kind != Kind::list || !std::ranges::all_of(child.children, is_table)) {
    fail_at(child, child.key,
            fmt::format("can come more than once, so it has double brackets: write [[{}]]", path));
  }
  if (child.children.size() > limits::elements) {
    fail_at(child.children[limits::elements], child.key,
            fmt::format("can come at most {} times", limits::elements));
  }
  for (const Node& item : child.children) found.push_back(Table(*this, key, &item));
  return found;
}

void Table::refuse_unknown_keys() const {
  for (const Node& child : node_->children) {
    if (section_->find(child.key) == nullptr) {
      throw InputError(child.key_where, fmt::format("unknown key '{}'{}", path_of(child.key),
                                                    hint_for_unknown(child.key, *section_)));
    }
    for (const Table& inner : subtables(child)) inner.refuse_unknown_keys();
  }
}

void Table::finish() const {
  for (const Node& child : node_->children) {
    if (!reading_->used.contains(&child)) {
      throw InputError(child.key_where,
                       fmt::format("'{}' has no effect with the other keys here", path_of(child.key)),
                       "remove it");
    }
    for (const Table& inner : subtables(child)) inner.finish();
  }
}

const Key& Table::declared(std::string_view key) const {
  const Key* found = section_->find(key);
  if (found == nullptr) throw std::logic_error("undeclared key " + path_of(key));
  return *found;
}

std::string Table::path_of(std::string_view key) const {
  return path_.empty() || key.empty() ? path_ + std::string(key) : fmt::format("{}.{}", path_, key);
}

bool Table::has(std::string_view key) const { return present() && node_->find(key) != nullptr; }

const Node* Table::take(std::string_view key) const {
  const std::string_view name = declared(key).name;
  return has(name) ? *reading_->used.insert(node_->find(name)).first : nullptr;
}

Location Table::where(std::string_view key) const { return has(key) ? node_->find(key)->where : where_; }

void Table::fail(std::string_view key, const std::string& message, const std::string& remedy) const {
  throw InputError(where(key), fmt::format("'{}' {}", path_of(key), message), remedy);
}

void Table::fail_at(const Node& value, std::string_view key, const std::string& message,
                    const std::string& remedy) const {
  throw InputError(value.where, fmt::format("'{}' {}", path_of(key), message), remedy);
}

void Table::warn(std::string_view key, const std::string& message, const std::string& remedy) const {
  reading_->warnings.push_back(warning(where(key), fmt::format("'{}' {}", path_of(key), message), remedy));
}

void Table::require(std::string_view key) const {
  if (has(key)) return;
  const Key& wanted = declared(key);
  const std::string words =
      wanted.type == Type::choice ? " It is one of " + listed(wanted.words()) + "." : "";
  fail(key, fmt::format("is missing. {}{}", wanted.meaning, words));
}

std::string Table::either(std::string_view one, std::string_view other) const {
  if (has(one) && has(other)) fail(other, fmt::format("cannot be given with '{}'", one), "keep one of them");
  return std::string(has(other) ? other : one);
}

bool Table::is_word(std::string_view key, std::string_view word) const {
  return has(key) && lower_case(take(key)->text) == word;
}

bool Table::mentions_pi(std::string_view key) const {
  return has(key) && std::ranges::any_of(node_->find(key)->children, [](const Node& item) {
           return lower_case(item.text).find("pi") != std::string::npos ||
                  item.text.find("π") != std::string::npos;
         });
}

double Table::number_of(const Node& value, std::string_view key, Bounds bounds) const {
  if (value.kind != Kind::number && value.kind != Kind::text) {
    fail_at(value, key, "must be a number, not " + described(value));
  }
  const auto number = value.kind == Kind::number ? value.number : evaluate(value.text);
  if (!number) {
    fail_at(value, key,
            fmt::format("must be a number{}, not {}", key == "fade" ? " or \"never\"" : "", described(value)),
            "an expression may use + - * /, brackets, sqrt and pi, as in \"0.5 * pi\"");
  }
  const auto refuse = [&](const std::string& rule) {
    fail_at(value, key, fmt::format("must be {}, not {}", rule, *number));
  };
  if (!std::isfinite(*number)) refuse("a finite number");
  if (bounds.low > 0 && bounds.low < 1 && *number <= 0) refuse("positive");
  if (*number < bounds.low) refuse(fmt::format("at least {}", bounds.low));
  if (*number > bounds.high) refuse(fmt::format("at most {}", bounds.high));
  const Type type = declared(key).type;
  if ((type == Type::whole || type == Type::wholes) && *number != std::floor(*number))
    refuse("a whole number");
  return *number;
}

std::string Table::text_of(const Node& value, std::string_view key) const {
  if (value.kind != Kind::text) fail_at(value, key, "must be text in quotes, not " + described(value));
  if (value.text.size() > limits::text_bytes) {
    fail_at(value, key, fmt::format("can be at most {} bytes long", limits::text_bytes));
  }
  // In double quotes, the \t of \theta and the \f of \frac are such characters.
  const auto is_control = [&](unsigned char c) {
    return c < ' ' && c != '\n' && (c != '\t' || key == "tex");
  };
  if (std::ranges::any_of(value.text, is_control)) {
    fail_at(value, key, "has a tab or control character in it",
            "text with backslashes goes in single quotes");
  }
  return value.text;
}

Color Table::color_of(const Node& value, std::string_view key) const {
  const auto color = parse_color(text_of(value, key));
  if (color) return *color;
  fail_at(value, key,
          fmt::format("has the unknown colour {}: use #rgb, #rrggbb, #rrggbbaa or a name such as blue{}",
                      described(value), suggestion(value.text, color_names())));
}

const std::vector<Node>& Table::items_of(const Node& list, std::string_view key, std::size_t count,
                                         std::string_view items) const {
  if (list.kind != Kind::list)
    fail_at(list, key, "must be a list in [square brackets], not " + described(list));
  if (count != 0 && list.children.size() != count) {
    fail_at(list, key,
            fmt::format("has {}, but needs {}: {}",
                        counted(static_cast<long long>(list.children.size()), "value"), count, items));
  }
  return list.children;
}

std::optional<double> Table::number(std::string_view key, Bounds bounds) const {
  const Node* value = take(key);
  return value != nullptr ? std::optional(number_of(*value, key, bounds)) : std::nullopt;
}

double Table::required_number(std::string_view key, Bounds bounds) const {
  require(key);
  return number_of(*take(key), key, bounds);
}

std::optional<int> Table::whole(std::string_view key, Bounds bounds) const {
  const auto value = number(key, bounds);
  return value ? std::optional(static_cast<int>(*value)) : std::nullopt;
}

std::optional<bool> Table::flag(std::string_view key) const {
  const Node* value = take(key);
  if (value == nullptr) return std::nullopt;
  if (value->kind != Kind::flag) fail(key, "must be true or false, without quotes, not " + described(*value));
  return value->number != 0;
}

std::optional<std::string> Table::text(std::string_view key) const {
  const Node* value = take(key);
  return value != nullptr ? std::optional(text_of(*value, key)) : std::nullopt;
}

std::optional<Color> Table::color(std::string_view key) const {
  const Node* value = take(key);
  return value != nullptr ? std::optional(color_of(*value, key)) : std::nullopt;
}

std::optional<std::vector<double>> Table::numbers(std::string_view key, Bounds bounds, std::size_t count,
                                                  std::string_view items) const {
  const Node* list = take(key);
  if (list == nullptr) return std::nullopt;
  std::vector<double> values;
  for (const Node& item : items_of(*list, key, count, items)) values.push_back(number_of(item, key, bounds));
  return values;
}

std::optional<std::vector<Color>> Table::colors(std::string_view key, std::size_t count) const {
  const Node* list = take(key);
  if (list == nullptr) return std::nullopt;
  std::vector<Color> values;
  for (const Node& item : items_of(*list, key, count, "one for each of the lengths"))
    values.push_back(color_of(item, key));
  return values;
}

std::optional<std::vector<std::string>> Table::texts(std::string_view key) const {
  const Node* value = take(key);
  if (value == nullptr) return std::nullopt;
  if (value->kind != Kind::list || declared(key).type == Type::choice) return {{text_of(*value, key)}};
  std::vector<std::string> values;
  for (const Node& item : value->children) values.push_back(text_of(item, key));
  return values;
}

std::optional<std::vector<std::size_t>> Table::choices(std::string_view key) const {
  const auto given = texts(key);
  if (!given) return std::nullopt;
  const std::vector<std::string> words = declared(key).words();
  std::vector<std::size_t> positions;
  for (const std::string& word : *given) {
    const auto found = std::ranges::find(words, lower_case(word));
    if (found == words.end()) {
      fail(key, fmt::format("must be {}, not \"{}\"{}", listed(words), word, suggestion(word, words)));
    }
    positions.push_back(found - words.begin());
  }
  return positions;
}

Table Table::table(std::string_view key) const { return {*this, declared(key), take(key)}; }

std::vector<Table> Table::tables(std::string_view key) const {
  const Node* list = take(key);
  return list != nullptr ? subtables(*list) : std::vector<Table>{};
}

}  // namespace pendula
