#pragma once

#include "reading/format/key_paths.hpp"
#include "scene/scene.hpp"
#include "toml/scene_text.hpp"

namespace pendula {

/// Rewrites the `table` of a chain as a typed pendulum with the same motion, and the same names for its
/// angles and parameters. Any other pendulum is left as it is. Throws an InputError for a chain that has no
/// such form.
void write_as_typed(SceneText& text, const KeyPath& table, const Pendulum& pendulum, const Scene& scene);

}  // namespace pendula
