#include "reading/format/key_paths.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/error.hpp"
#include "reading/format/format.hpp"
#include "reading/format/written_values.hpp"

namespace pendula {

KeyPath below(KeyPath path, const std::string& step) {
  path.push_back(step);
  return path;
}

KeyPath above(KeyPath path, std::size_t steps) {
  path.resize(path.size() - std::min(steps, path.size()));
  return path;
}

bool is_position(const std::string& step) {
  return !step.empty() && step.size() < 9 &&
         std::ranges::all_of(step, [](unsigned char c) { return std::isdigit(c) != 0; });
}

const KeySpec& key_at(const KeyPath& path) {
  const Section* section = sections().front();
  const KeySpec* key = nullptr;
  for (const std::string& step : path) {
    if (key != nullptr && (is_position(step) || key->holds_names())) continue;
    key = section != nullptr ? section->find(step) : nullptr;
    if (key == nullptr) break;
    section = key->section;
  }
  if (key == nullptr) throw InputError(fmt::format("there is no key '{}'", fmt::join(path, ".")));
  return *key;
}

const Section& section_at(const KeyPath& table) {
  if (table.empty()) return *sections().front();
  if (const Section* section = key_at(table).section) return *section;
  throw InputError(fmt::format("'{}' is not a table", fmt::join(table, ".")));
}

void for_each_value(const SceneText& text, const KeyPath& table,
                    const std::function<void(const KeySpec&, const KeyPath&)>& visit) {
  const Node* node = text.find(table);
  if (node == nullptr) return;
  for (const WrittenValue& written : written_values(*node, section_at(table))) {
    if (written.path.size() > 1 && written.path.front() == "chapter") continue;
    KeyPath path = table;
    path.insert(path.end(), written.path.begin(), written.path.end());
    visit(*written.key, path);
  }
}

}  // namespace pendula
