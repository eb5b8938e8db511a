#include "studio/edits/table_ids.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace pendula {

void TableIds::recognise(Items& items, Items before) {
  for (std::size_t i = 0; i < std::min(items.size(), before.size()); ++i) {
    if (items[i].contents == before[i].contents) items[i].id = std::exchange(before[i].id, "");
  }
  for (const auto likeness : {&Item::contents, &Item::name}) {
    for (Item& item : items) {
      if (!item.id.empty() || (item.*likeness).empty()) continue;
      const auto same = std::ranges::find_if(
          before, [&](const Item& old) { return !old.id.empty() && old.*likeness == item.*likeness; });
      if (same != before.end()) item.id = std::exchange(same->id, "");
    }
  }
  // The unmatched tables are taken to have been edited, and keep their identities. If their number has
  // changed too, they cannot be paired.
  std::erase_if(before, [](const Item& old) { return old.id.empty(); });
  if (std::ranges::count(items, std::string(), &Item::id) != std::ssize(before)) return;
  for (auto next = before.begin(); Item & item : items) {
    if (item.id.empty()) item.id = (next++)->id;
  }
}

void TableIds::line_up(Items& items, Items before, const KeyPath& list, const Change& change) {
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (below(list, std::to_string(i)) != change.removed) continue;
    const Item item = before[i];
    before.erase(before.begin() + static_cast<int>(i));
    if (change.moved_to) before.insert(before.begin() + static_cast<int>(*change.moved_to), item);
  }
  auto next = before.begin();
  for (std::size_t i = 0; i < items.size() && next != before.end(); ++i) {
    if (below(list, std::to_string(i)) != change.added) items[i].id = (next++)->id;
  }
}

void TableIds::follow_table(const Node& table, const KeyPath& by_position, const KeyPath& by_id,
                            Lists& before, const std::optional<Change>& change) {
  const auto is_table = [](const Node& node) { return node.kind == Node::Kind::table; };
  for (const Node& entry : table.children) {
    const KeyPath path = below(by_position, entry.key);
    const KeyPath list = below(by_id, entry.key);
    if (is_table(entry)) follow_table(entry, path, list, before, change);
    if (entry.kind != Node::Kind::list || std::ranges::none_of(entry.children, is_table)) continue;
    Items& items = lists_[list];
    for (const Node& child : entry.children) {
      const Node* name = child.find("name");
      items.push_back({"", digest(child.canonical()), name != nullptr ? name->text : ""});
    }
    if (change)
      line_up(items, before[list], path, *change);
    else
      recognise(items, before[list]);
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (items[i].id.empty()) items[i].id = fmt::format("#{}", ++count_);
      if (is_table(entry.children[i]))
        follow_table(entry.children[i], below(path, std::to_string(i)), below(list, items[i].id), before,
                     change);
    }
  }
}

void TableIds::follow(const Node& document, const std::optional<Change>& change) {
  Lists before = std::exchange(lists_, {});
  follow_table(document, {}, {}, before, change);
}

KeyPath TableIds::positions(const KeyPath& path) const {
  KeyPath found = path;
  for (std::size_t i = 0; i < path.size(); ++i) {
    const auto list = lists_.find(above(path, path.size() - i));
    if (list == lists_.end() && !path[i].starts_with('#')) continue;
    if (list == lists_.end() || std::ranges::count(list->second, path[i], &Item::id) == 0)
      throw InputError("that is no longer in the scene, so nothing was changed");
    found[i] = std::to_string(std::ranges::find(list->second, path[i], &Item::id) - list->second.begin());
  }
  return found;
}

KeyPath TableIds::identities(const KeyPath& path) const {
  KeyPath found;
  for (const std::string& step : path) {
    const auto list = lists_.find(found);
    found.push_back(list != lists_.end() ? list->second.at(std::stoul(step)).id : step);
  }
  return found;
}

}  // namespace pendula
