#include "keys/merge.hpp"

#include <algorithm>

namespace pendula {

namespace {

void mark_inherited(Node& node) {
  node.inherited = true;
  for (Node& child : node.children) mark_inherited(child);
}

std::string pendulum_name(const Node& list, std::size_t index) {
  const Node* name = list.children[index].find("name");
  return name != nullptr ? name->text : std::to_string(index + 1);
}

}  // namespace

void fill_in(Node& table, const Node& defaults, const Section& section) {
  for (const Node& entry : defaults.children) {
    const KeySpec* key = section.find(entry.key);
    const auto is_rival = [&](const Node& own) { return section.are_rivals(own.key, entry.key); };
    if (Node* own = table.find(entry.key)) {
      if (key != nullptr && key->type == Type::table && own->kind == Node::Kind::table &&
          entry.kind == Node::Kind::table)
        fill_in(*own, entry, *key->section);
      if (key != nullptr && key->holds_names() && own->kind == Node::Kind::table)
        fill_in(*own, entry, Section());
    } else if (std::ranges::none_of(table.children, is_rival)) {
      table.children.push_back(entry);
    }
  }
}

Node inherited_entries(const Node& table, std::string_view keys) {
  Node inherited;
  for (const std::string& key : split_words(keys)) {
    if (const Node* entry = table.find(key)) inherited.children.push_back(*entry);
  }
  mark_inherited(inherited);
  return inherited;
}

void carry_over(const Node& before, const std::vector<bool>& gone, Node& chapter, const Section& section) {
  Node inherited = inherited_entries(before, carried_keys);
  Node& carried = *inherited.find("pendulum");
  for (Node& list : inherited.children) {
    for (Node& table : list.children) {
      for (const std::string& key : split_words(keys_of_one_chapter)) table.erase(key);
    }
  }
  Node* own = chapter.find("pendulum");
  if (own != nullptr) {
    const std::size_t count = carried.children.size();
    for (std::size_t i = 0; i < own->children.size(); ++i) {
      Node pendulum = own->children[i];
      std::size_t same = 0;
      while (same < count && pendulum_name(carried, same) != pendulum_name(*own, i)) ++same;
      if (same == count) {
        carried.children.push_back(std::move(pendulum));
        continue;
      }
      fill_in(pendulum, carried.children[same], *section.find("pendulum")->section);
      carried.children[same] = std::move(pendulum);
    }
  }
  for (std::size_t i = 0; i < gone.size(); ++i) {
    Node& pendulum = carried.children[i];
    if (gone[i] && pendulum.find("from") == nullptr && pendulum.find("visible") == nullptr)
      pendulum.children.push_back(
          {.kind = Node::Kind::flag, .where = pendulum.where, .key = "visible", .inherited = true});
  }
  if (own != nullptr) own->children = carried.children;
  fill_in(chapter, inherited, section);
}

}  // namespace pendula
