#include <array>

#include <algorithm>
#include "keys/key.hpp"
#include "keys/merge.hpp"
#include "reading/format/format.hpp"
#include "reading/includes.hpp"
#include "reading/pendulum/pendulum_table.hpp"
#include "scene/color/colors.hpp"
#include "studio/json.hpp"

namespace pendula {
namespace {

Json key_json(const Section& section, const KeySpec& key) {
  constexpr std::array types{
      "number",  "whole",    "flag",       "text",        "choice",        "color",
      "numbers", "wholes",   "texts",      "text_pairs",  "points",        "choices",
      "colors",  "colormap", "expression", "expressions", "named_numbers", "named_expressions",
      "value",   "values",   "table",      "tables"};
  static_assert(types.size() == static_cast<std::size_t>(Type::tables) + 1);
  constexpr std::array referents{"nothing", "pendulum", "quantity", "markup", "tex",
                                 "plot",    "element",  "chapter",  "moment", "key"};
  static_assert(referents.size() == static_cast<std::size_t>(Refers::key) + 1);
  const bool is_top = &section == sections().front();
  Json json{{"name", key.name},
            {"inWords", key.in_words()},
            {"type", types.at(static_cast<std::size_t>(key.type))},
            {"help", key.help},
            {"fallback", key.fallback.empty() ? Json() : Json::parse(key.fallback)},
            {"otherwise", key.otherwise},
            {"required", key.required},
            {"low", key.bounds.low},
            {"high", key.bounds.high},
            {"unit", key.unit},
            {"words", key.words},
            {"suffixes", split_words(key.suffixes)},
            {"items", key.items},
            {"perLink", key.per_link},
            {"refers", referents.at(static_cast<std::size_t>(key.refers))},
            {"hasRival", !key.rival.empty()},
            {"ofLesson", is_top && is_lesson_key(key.name)},
            {"isCarriedOn", is_top ? std::ranges::count(split_words(carried_keys), key.name) > 0
                                   : std::ranges::count(split_words(keys_of_one_chapter), key.name) == 0},
            {"followsLike", &section == &pendulum_keys().section && pendulum_keys().follows_like(key)}};
  json["kind"] = key.kind ? Json(*key.kind) : Json();
  json["section"] = key.section != nullptr ? Json(key.section->name) : Json();
  return json;
}

/// The values in and below a key, by their dotted names.
void add_dotted(const KeySpec& key, const std::string& before, KeyRole around, Json& found) {
  const KeyRole role = key.role == KeyRole::of_its_table ? around : key.role;
  if (key.section == nullptr) {
    found.push_back({{"name", before + key.name}, {"canBeAnimated", key.can_be_animated(role)}});
  } else if (key.type == Type::table || before.empty()) {
    for (const KeySpec& inner : key.section->keys) add_dotted(inner, before + key.name + ".", role, found);
  }
}

}  // namespace

Json declarations_json() {
  Json all;
  for (const Section* section : sections()) {
    Json& own = all["sections"][std::string(section->name)];
    own["example"] = !section->example.empty();
    own["noun"] = section->noun;
    for (const Section* part = section; part != nullptr; part = part->base) {
      for (const KeySpec& key : part->keys) {
        if (key.section != section) own["keys"].push_back(key_json(*part, key));
      }
    }
  }
  for (const KeySpec& key : sections().front()->keys) add_dotted(key, "", KeyRole::fixed, all["dotted"]);
  for (const std::string& name : color_names()) all["colors"][name] = hex_of(parse_color(name).value());
  return all;
}

}  // namespace pendula
