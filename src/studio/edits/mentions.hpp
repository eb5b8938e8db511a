#pragma once

#include <string>
#include <vector>

#include "keys/key.hpp"
#include "scene/scene.hpp"

namespace pendula {

// Pendulums' names within the text of one value, which are found as the scene's reader finds them.

/// Whether the text may mean the pendulum of this name, for a scene that does not load.
[[nodiscard]] bool may_mention(const std::string& text, Refers kind, const std::string& name);

[[nodiscard]] bool mentions(const std::string& text, Refers kind, const Scene& scene, std::size_t pendulum);

/// A text that will mean the same once the pendulum has the name `name`. Throws an InputError if that name
/// cannot be written in it.
[[nodiscard]] std::string with_new_name(const std::string& text, Refers kind, const Scene& scene,
                                        std::size_t pendulum, const std::string& name);

}  // namespace pendula
