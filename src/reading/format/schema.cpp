// The keys as a JSON Schema, for editors.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "reading/format/format.hpp"
#include "scene/color/colors.hpp"

namespace pendula {
namespace {

using OrderedJson = nlohmann::ordered_json;

OrderedJson list_of(const OrderedJson& item) { return {{"type", "array"}, {"items", item}}; }
OrderedJson one_or_list_of(const OrderedJson& item) {
  return {{"anyOf", OrderedJson::array({item, list_of(item)})}};
}
OrderedJson defined(std::string_view name) { return {{"$ref", fmt::format("#/definitions/{}", name)}}; }

/// A pattern for any of these words in any letter case, which JSON Schema has no flag for.
std::string in_any_case(const std::vector<std::string>& words) {
  std::string pattern;
  for (const std::string& word : words) {
    if (!pattern.empty()) pattern += '|';
    for (const char c : word)
      pattern +=
          c >= 'a' && c <= 'z' ? std::string{'[', c, static_cast<char>(c - 'a' + 'A'), ']'} : std::string{c};
  }
  return "^(" + pattern + ")$";
}

/// Editors offer the words of the first branch.
OrderedJson one_of(const std::vector<std::string>& words) {
  return {{"anyOf", OrderedJson::array({OrderedJson{{"enum", words}},
                                        OrderedJson{{"type", "string"}, {"pattern", in_any_case(words)}}})}};
}

OrderedJson schema_of(const KeySpec& key) {
  // A number may be an expression in a string.
  OrderedJson number{{"type", OrderedJson::array({"number", "string"})}};
  if (key.bounds.low != any_value.low) number["minimum"] = key.bounds.low;
  if (key.bounds.high != any_value.high) number["maximum"] = key.bounds.high;
  OrderedJson text{{"type", "string"}};
  switch (key.type) {
    case Type::number:
    case Type::expression:
    case Type::whole: return number;
    case Type::named_numbers:
    case Type::named_expressions: return {{"type", "object"}, {"additionalProperties", number}};
    case Type::points: return list_of(list_of(number));
    case Type::value: return {{"type", OrderedJson::array({"number", "string", "array", "boolean"})}};
    case Type::values: return {{"type", "array"}};
    case Type::flag: return {{"type", "boolean"}};
    case Type::text: return text;
    case Type::choice: return one_of(key.words);
    case Type::color: return {{"allOf", OrderedJson::array({defined("color")})}};
    case Type::numbers:
    case Type::expressions:
    case Type::wholes: return list_of(number);
    case Type::texts: return one_or_list_of(text);
    case Type::text_pairs: return list_of(list_of(text));
    case Type::choices: return one_or_list_of(one_of(key.words));
    case Type::colors: return list_of(defined("color"));
    case Type::colormap:
      return {{"anyOf", OrderedJson::array({one_of(key.words), list_of(defined("color"))})}};
    case Type::table: return {{"allOf", OrderedJson::array({defined(key.section->name)})}};
    case Type::tables: break;
  }
  return list_of(defined(key.section->name));
}

OrderedJson schema_of(const Section& table) {
  OrderedJson properties;
  OrderedJson spellings;
  const std::string path = &table == sections().front() ? "#" : fmt::format("#/definitions/{}", table.name);
  for (const KeySpec& key : table.keys) {
    spellings[in_any_case({std::string(key.name)})] = {
        {"$ref", fmt::format("{}/properties/{}", path, key.name)}};
    OrderedJson& property = properties[std::string(key.name)] = schema_of(key);
    const std::string fallback = key.default_in_words();
    property["description"] = key.help + (key.unit.empty() ? "" : fmt::format(" In {}.", key.unit)) +
                              (fallback.empty() ? "" : " Default: " + fallback + ".");
    if (!key.fallback.empty()) property["default"] = OrderedJson::parse(key.fallback);
  }
  if (table.base != nullptr) {
    for (const KeySpec& key : table.base->keys) {
      if (key.section != &table)
        properties[key.name] = spellings[in_any_case({key.name})] = {{"$ref", "#/properties/" + key.name}};
    }
  }
  return {{"type", "object"},
          {"properties", properties},
          {"patternProperties", spellings},
          {"additionalProperties", false}};
}

}  // namespace

std::string json_schema() {
  OrderedJson schema{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "Pendula scene"}};
  schema.update(schema_of(*sections().front()));
  // Either it is there as written, or not every key is another one.
  const auto has = [](const std::string& name) -> OrderedJson {
    const OrderedJson others{{"propertyNames", {{"not", {{"pattern", in_any_case({name})}}}}}};
    return {{"anyOf", OrderedJson::array({OrderedJson{{"required", OrderedJson::array({name})}},
                                          OrderedJson{{"not", others}}})}};
  };
  for (const KeySpec& key : sections().front()->keys) {
    // A lesson has them in its chapters.
    if (key.required)
      schema["allOf"].push_back({{"anyOf", OrderedJson::array({has(key.name), has("chapter")})}});
  }
  schema["definitions"]["color"] = {{"type", "string"}, {"examples", color_names()}};
  for (std::size_t i = 1; i < sections().size(); ++i) {
    schema["definitions"][std::string(sections()[i]->name)] = schema_of(*sections()[i]);
  }
  return schema.dump(2) + "\n";
}

}  // namespace pendula
