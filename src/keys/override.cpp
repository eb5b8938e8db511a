#include "keys/override.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "base/text.hpp"
#include "expressions/expression.hpp"

namespace pendula {
namespace {

/// A shell strips the quotes from text, so what is not a TOML value of the key's type is taken as text.
Node value_of(const std::string& written, const KeySpec* key) {
  Node plain;
  plain.kind = Node::Kind::text;
  plain.text = written;
  try {
    Node value = parse_document((key != nullptr ? key->name : "value") + " = " + written, {}).children.at(0);
    const bool wants_text = key != nullptr && (key->type == Type::text || key->type == Type::texts);
    const bool fits = value.kind == Node::Kind::text ||
                      (key != nullptr && key->type == Type::texts && value.kind == Node::Kind::list);
    return wants_text && !fits ? plain : value;
  } catch (const InputError&) {
    if (!written.starts_with('[') || !written.ends_with(']') || (key != nullptr && key->type == Type::text))
      return plain;
  }
  Node list{.kind = Node::Kind::list};
  std::istringstream items(written.substr(1, written.size() - 2));
  for (std::string item; std::getline(items, item, ',');) {
    list.children.push_back(item.find('[') == std::string::npos ? value_of(trimmed(item), nullptr) : plain);
  }
  return list;
}

Node* item_named(Node& list, const std::string& name) {
  for (Node& item : list.children) {
    if (const Node* own = item.find("name"); own != nullptr && own->text == name) return &item;
  }
  for (Node& item : list.children) {
    if (const Node* own = item.find("name");
        own != nullptr && list.key == "chapter" && folded(own->text) == folded(name))
      return &item;
  }
  for (std::size_t i = 0; i < list.children.size(); ++i) {
    if (name == std::to_string(i + 1)) return &list.children[i];
  }
  return nullptr;
}

/// The same, from the parts of a path from `at` on, since a name may have dots in it. Leaves `at` on its last
/// part.
Node* item_at(Node& list, const std::vector<std::string>& path, std::size_t& at) {
  std::string name;
  for (std::size_t last = at; last < path.size(); ++last) {
    name += (last > at ? "." : "") + path[last];
    if (Node* item = item_named(list, name)) {
      at = last;
      return item;
    }
  }
  return nullptr;
}

std::string ways_to_name(const Node& list) {
  std::vector<std::string> ways;
  for (const Node& item : list.children) {
    if (const Node* name = item.find("name"); name != nullptr && ways.size() < 8)
      ways.push_back('"' + name->text + '"');
  }
  ways.push_back(list.children.size() == 1 ? "the number 1"
                                           : fmt::format("a number from 1 to {}", list.children.size()));
  return listed(ways);
}

/// A chapter that carries on has pendulums that it does not list.
void list_carried(Node& pendulums, const std::string& name, const Location& where) {
  if (item_named(pendulums, name) != nullptr) return;
  std::erase_if(pendulums.children, [](const Node& table) { return table.children.empty(); });
  pendulums.children.push_back(
      {.where = where, .key_where = where, .children = {{Node::Kind::text, where, "name", where, name}}});
}

Node& entry_of(Node& table, const std::string& key, const Location& where) {
  const auto found = std::ranges::find(table.children, key, &Node::key);
  if (found != table.children.end()) return *found;
  return table.children.emplace_back(Node{.where = where, .key = key, .key_where = where});
}

}  // namespace

KeyPlace place_of(Node& root, const std::string& dotted, const Section& section, const Location& where) {
  std::vector<std::string> path;
  std::istringstream parts(dotted);
  for (std::string part; std::getline(parts, part, '.');) path.push_back(part);

  KeyPlace place{&root};
  Node*& node = place.node;
  const KeySpec*& key = place.key;
  const Section* table = &section;
  for (std::size_t i = 0; i < path.size(); ++i) {
    if (node->kind == Node::Kind::list) {
      if (Node* item = item_at(*node, path, i)) {
        place.path += fmt::format(".{}", item - node->children.data());
        node = item;
        continue;
      }
      // Where there is only one table, its name may be left out. A last part is then a key, if only a
      // misspelt one.
      const bool is_key = table != nullptr && (table->find(lower_case(path[i])) != nullptr ||
                                               (i + 1 == path.size() && !evaluate(path[i])));
      if (node->children.size() != 1 || !is_key)
        throw InputError(where, fmt::format("'{}' has no '{}'", path[i - 1], path[i]),
                         "follow it with " + ways_to_name(*node));
      place.path += ".0";
      node = node->children.data();
    }
    if (key != nullptr && key->holds_names() && node->kind == Node::Kind::table && i + 1 == path.size()) {
      node = &entry_of(*node, path[i], where);
      key = nullptr;
      break;
    }
    if (node->kind != Node::Kind::table || table == nullptr) {
      throw InputError(where,
                       fmt::format("'{}' is not a table, so it has no key '{}'", path[i - 1], path[i]));
    }
    const std::string name = lower_case(path[i]);
    key = table->find(name);
    std::erase_if(node->children, [&](const Node& child) { return table->are_rivals(name, child.key); });
    const bool carries = name == "pendulum" && node->find("carry_on") != nullptr;
    const bool is_new = node->find(name) == nullptr;
    node = &entry_of(*node, name, where);
    place.was_written = !is_new;
    place.path += "." + name;
    place.table = table;
    if (key == nullptr) {
      place.unknown_in = table;
      break;
    }
    if (key->role != KeyRole::of_its_table) place.role = key->role;
    table = key->section;
    if (is_new && key->type == Type::tables) {
      node->kind = Node::Kind::list;
      node->children.push_back({.where = where, .key_where = where});
    }
    if (carries && i + 2 < path.size() && table->find(lower_case(path[i + 1])) == nullptr)
      list_carried(*node, path[i + 1], where);
  }
  return place;
}

void apply_override(Node& root, const std::string& assignment, const Section& section) {
  const Location where{"--set " + assignment};
  const std::size_t equals = assignment.find('=');
  const std::string dotted = trimmed(assignment.substr(0, equals));
  if (equals == std::string::npos || dotted.empty())
    throw InputError(where, "expected key=value, as in --set physics.gravity=1.62");
  const KeyPlace place = place_of(root, dotted, section, where);
  // The reader reports an unknown key, with its suggestions.
  if (place.unknown_in != nullptr) return;
  Node value = value_of(trimmed(assignment.substr(equals + 1)), place.key);
  value.relocate(where);
  value.key = place.node->key;
  *place.node = std::move(value);
}

}  // namespace pendula
