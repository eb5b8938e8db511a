#include "resolve/times/named_tables.hpp"

#include <span>

namespace pendula {

std::string TimedTable::name() const {
  const Node* own = node->find("name");
  return own != nullptr ? own->text : is("pendulum") ? std::to_string(index + 1) : "";
}

std::multimap<std::string, TimedTable> timed_tables_of(const Node& document, const Section& section) {
  std::multimap<std::string, TimedTable> all;
  std::vector<TimedTable> lone;
  for (const Node& entry : document.children) {
    const KeySpec* key = section.find(entry.key);
    const Section* kind = key != nullptr ? key->section : nullptr;
    if (kind == nullptr || (kind->find("from") == nullptr && kind->name != "say" && kind->name != "animate"))
      continue;
    const std::span<const Node> tables =
        key->type == Type::tables ? std::span(entry.children) : std::span(&entry, 1);
    for (std::size_t i = 0; i < tables.size(); ++i) {
      const TimedTable table{&tables[i], kind, i};
      const std::string number = std::to_string(i + 1);
      all.emplace(entry.key + "." + number, table);
      if (!table.name().empty()) all.emplace(table.name(), table);
      if (!table.name().empty() && table.name() != number) all.emplace(entry.key + "." + table.name(), table);
      if (tables.size() == 1) lone.push_back(table);
    }
  }
  // A name that the scene makes up wins.
  for (const TimedTable& table : lone) {
    if (const std::string kind(table.section->name); !all.contains(kind)) all.emplace(kind, table);
  }
  return all;
}

}  // namespace pendula
