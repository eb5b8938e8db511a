#pragma once

#include "scene/facts.hpp"
#include "scene/scene.hpp"
#include "scene/table.hpp"

namespace pendula {

[[nodiscard]] const Section& camera_section();
[[nodiscard]] Camera read_camera(const Table& table, const Scene& scene);

/// `owner` is "the ", or "panel 2's ".
void describe_camera(const Camera& camera, const std::string& owner, Record& record);

}  // namespace pendula
