#pragma once

#include <optional>

#include "scene/scene.hpp"
#include "scene/table.hpp"

namespace pendula {

/// Fills in a scene from the top level of its file. `shorter_side` resizes the video.
void read_scene(const Table& root, std::optional<int> shorter_side, Scene& scene);

}  // namespace pendula
