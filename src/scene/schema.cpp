// The list of keys, written out for editors and for readers.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "scene/colors.hpp"
#include "scene/keys.hpp"

namespace pendula {
namespace {

using Json = nlohmann::ordered_json;

Json list_of(const Json& item) { return {{"type", "array"}, {"items", item}}; }
Json one_or_list_of(const Json& item) { return {{"anyOf", Json::array({item, list_of(item)})}}; }
Json defined(std::string_view name) { return {{"$ref", fmt::format("#/definitions/{}", name)}}; }

Json schema_of(const Key& key) {
  // A number may be an expression in a string.
  Json number{{"type", Json::array({"number", "string"})}};
  Json text{{"type", "string"}};
  switch (key.type) {
    case Type::number:
    case Type::whole: return number;
    case Type::flag: return {{"type", "boolean"}};
    case Type::text: return text;
    case Type::choice: return {{"enum", key.words()}};
    case Type::color: return {{"allOf", Json::array({defined("color")})}};
    case Type::numbers:
    case Type::wholes: return list_of(number);
    case Type::texts: return one_or_list_of(text);
    case Type::choices: return one_or_list_of({{"enum", key.words()}});
    case Type::colors: return list_of(defined("color"));
    case Type::table: return {{"allOf", Json::array({defined(key.detail)})}};
    case Type::tables: break;
  }
  return list_of(defined(key.detail));
}

Json schema_of(const Section& table) {
  Json properties;
  for (const Key& key : table.keys) {
    Json& property = properties[std::string(key.name)] = schema_of(key);
    property["description"] = key.fallback.empty()
                                  ? std::string(key.meaning)
                                  : fmt::format("{} Default: {}.", key.meaning, key.fallback);
  }
  return {{"type", "object"}, {"properties", properties}, {"additionalProperties", false}};
}

std::string type_in_words(const Key& key) {
  std::vector<std::string> words = key.words();
  for (std::string& word : words) word = fmt::format("`\"{}\"`", word);
  switch (key.type) {
    case Type::number: return "number";
    case Type::whole: return "whole number";
    case Type::flag: return "true or false";
    case Type::text: return "text";
    case Type::choice: return listed(words);
    case Type::color: return "colour";
    case Type::numbers: return "numbers";
    case Type::wholes: return "whole numbers";
    case Type::texts: return "one text, or a list";
    case Type::choices: return "any of " + listed(words, "and");
    case Type::colors: return "colours";
    case Type::table: return "table";
    case Type::tables: break;
  }
  return "tables";
}

}  // namespace

std::string json_schema() {
  Json schema{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "Pendula scene"}};
  schema.update(schema_of(sections().front()));
  schema["required"] = Json::array({"duration", "pendulum"});
  schema["definitions"]["color"] = {{"type", "string"}, {"examples", color_names()}};
  for (std::size_t i = 1; i < sections().size(); ++i) {
    schema["definitions"][std::string(sections()[i].name)] = schema_of(sections()[i]);
  }
  return schema.dump(2) + "\n";
}

std::string key_reference() {
  std::string page =
      "# Scene keys\n\n"
      "Every key of a scene file. [Scenes](scenes.md) has the rules for numbers, colours, sizes and times.\n"
      "`pendula schema --markdown` writes this page.\n";
  for (const Section& table : sections()) {
    page += fmt::format("\n## {}\n\n| Key | Takes | Default | Meaning |\n|---|---|---|---|\n", table.header);
    for (const Key& key : table.keys) {
      page +=
          fmt::format("| `{}` | {} | {} | {} |\n", key.name, type_in_words(key), key.fallback, key.meaning);
    }
  }
  return page;
}

}  // namespace pendula
