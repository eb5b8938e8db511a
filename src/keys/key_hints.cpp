#include "keys/key_hints.hpp"

#include <fmt/format.h>

#include <vector>

#include <array>
#include <utility>
#include "base/text.hpp"

namespace pendula {

std::string hint_for_unknown(const std::string& key, const Section& table, const Section& top) {
  if (table.find(key + "_deg") != nullptr)
    return fmt::format("the unit goes in the key: '{0}_deg' or '{0}_rad'", key);
  constexpr std::array<std::pair<const char*, const char*>, 4> akin{
      {{"duration", "ease"}, {"place", "position"}, {"position", "place"}, {"loop", "loop_from"}}};
  for (const auto& [written, meant] : akin) {
    if (key == written && table.find(meant) != nullptr) return fmt::format("did you mean '{}'?", meant);
  }
  if (const KeySpec* above = top.find(key); above != nullptr && above->section == nullptr)
    return fmt::format("'{}' is a top-level key, so move it above the first [table] of the file", key);
  std::vector<std::string> names;
  for (const Section* section = &table; section != nullptr; section = section->base) {
    for (const KeySpec& known : section->keys) names.push_back(known.name);
  }
  if (std::string close = suggestion(key, names); !close.empty()) return close;
  std::vector<std::string> sections_with_key;
  for (const Section* other : sections_under(top)) {
    if (other->find(key) != nullptr)
      sections_with_key.emplace_back(other == &top ? "the top level" : other->header);
  }
  if (sections_with_key.empty() || sections_with_key.size() > 3)
    return "the keys here are " + listed(names, "and");
  std::string hint = "it belongs under " + listed(sections_with_key);
  std::erase(hint, '`');
  return hint;
}

}  // namespace pendula
