#pragma once

#include <string>
#include <string_view>
#include <vector>

// Every key of the scene format. The reader, the JSON Schema and docs/scene-keys.md all come from this list.
namespace pendula {

constexpr int scene_format = 1;

enum class Type {
  number,
  whole,
  flag,
  text,
  choice,
  color,
  numbers,
  wholes,
  texts,
  choices,
  colors,
  table,
  tables
};

struct Key {
  std::string_view name;
  Type type;
  /// The default, in words or as TOML.
  std::string_view fallback;
  std::string_view meaning;
  /// The words of a choice, in the order of its enum and parted by spaces. For a table, its Section.
  std::string_view detail = {};

  [[nodiscard]] std::vector<std::string> words() const;
};

struct Section {
  std::string_view name;
  /// How its header is written in a file.
  std::string_view header;
  std::vector<Key> keys;

  [[nodiscard]] const Key* find(std::string_view key) const;
};

/// The top level, which is named "scene", comes first.
[[nodiscard]] const std::vector<Section>& sections();
[[nodiscard]] const Section& section(std::string_view name);

[[nodiscard]] std::string json_schema();
[[nodiscard]] std::string key_reference();

}  // namespace pendula
