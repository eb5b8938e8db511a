#pragma once

#include <functional>
#include <string>

#include "keys/key.hpp"
#include "toml/scene_text.hpp"

namespace pendula {

// Paths into a scene's text, and the declarations that they lead to.

using KeyPath = SceneText::Path;

[[nodiscard]] KeyPath below(KeyPath path, const std::string& step);
[[nodiscard]] KeyPath above(KeyPath path, std::size_t steps = 1);
/// Whether a step is an item's position in a list.
[[nodiscard]] bool is_position(const std::string& step);

/// The key that a path leads to, or into. Throws if the scene format has none.
[[nodiscard]] const KeySpec& key_at(const KeyPath& path);
/// Throws if the path does not lead to a table.
[[nodiscard]] const Section& section_at(const KeyPath& table);

/// Visits the keys in a table that are not tables themselves, at any depth. A lesson's chapters are left out.
void for_each_value(const SceneText& text, const KeyPath& table,
                    const std::function<void(const KeySpec&, const KeyPath&)>& visit);

}  // namespace pendula
