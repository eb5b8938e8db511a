#pragma once

#include "scene/scene.hpp"
#include "scene/table.hpp"

namespace pendula {

[[nodiscard]] const Section& camera_section();
[[nodiscard]] Camera read_camera(const Table& table, const Scene& scene);

}  // namespace pendula
