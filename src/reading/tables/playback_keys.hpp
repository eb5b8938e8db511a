#pragma once

#include <vector>

#include "keys/facts.hpp"
#include "keys/table.hpp"
#include "scene/timeline.hpp"

namespace pendula {

[[nodiscard]] const Section& playback_section();
[[nodiscard]] Timeline read_playback(const std::vector<Table>& tables, double duration, double sim_start);

void describe_playback(const Timeline& timeline, Record& record);

}  // namespace pendula
