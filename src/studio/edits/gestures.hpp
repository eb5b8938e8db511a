#pragma once

#include <optional>
#include <string>
#include <vector>

#include <string_view>
#include "reading/format/key_edits.hpp"
#include "scene/scene.hpp"
#include "toml/scene_text.hpp"

namespace pendula {

// What the page's gestures do to a scene's text. Each changes as little as it can, and throws an InputError
// for what cannot be done.

/// Adds the example of a table's section, with `more` entries, and returns the table's path. `scene` is the
/// one that it joins.
KeyPath add_example(SceneText& text, const KeyPath& path, const Scene& scene,
                    const std::vector<std::string>& more);

/// Adds a card at the end. A scene first becomes a lesson of one chapter.
KeyPath add_chapter(SceneText& text);

/// Changes a pendulum's start so that a bob is near a line of sight, in metres from its pivot. With `snap`,
/// angles go by 5°, and other coordinates by 0.05.
void drag_bob(SceneText& text, const KeyPath& table, const Pendulum& pendulum, std::size_t bob,
              const Ray& target, bool snap);

/// Starts a marked pendulum at a point of a map, given in shares of its axes. Unless `another`, it moves the
/// one that the last such gesture made.
void start_on_map(SceneText& text, const KeyPath& map, const Scene& scene, const StartGrid& grid, Vec2 shares,
                  bool another);

[[nodiscard]] std::vector<std::string> lines_in(std::string_view text);

/// Where there are panels, every pendulum must be in one.
void add_to_first_panel(SceneText& text, const KeyPath& host, const std::string& name);

}  // namespace pendula
