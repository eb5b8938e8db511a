#pragma once

#include "keys/facts.hpp"
#include "keys/table.hpp"
#include "scene/scene.hpp"

namespace pendula {

[[nodiscard]] const Section& camera_section();
[[nodiscard]] Camera read_camera(const Table& table, const Scene& scene);

/// `owner` is "the ", or "panel 2's ".
void describe_camera(const Camera& camera, const std::string& owner, Record& record);

}  // namespace pendula
