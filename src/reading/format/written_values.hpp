#pragma once

#include <string>
#include <vector>

#include "keys/key.hpp"
#include "toml/scene_text.hpp"

// A document's values, matched to their declarations without reading them. The document may have errors.
namespace pendula {

struct WrittenValue {
  const KeySpec* key = nullptr;
  /// From the table that was searched: keys, and for a list's item its position from 0.
  std::vector<std::string> path;
  /// It points into that table.
  const Node* value = nullptr;
};

/// The values in a table and in the tables below it, in order. Unknown keys are left out.
[[nodiscard]] std::vector<WrittenValue> written_values(const Node& table, const Section& section);

/// Those of a scene or lesson that are the names of files.
[[nodiscard]] std::vector<WrittenValue> files_named_in(const Node& document);
/// Rewrites those names, so that they still lead to the files from another folder.
void move_scene(SceneText& text, const std::filesystem::path& folder);

}  // namespace pendula
