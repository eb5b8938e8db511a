#pragma once

#include <vector>

#include "keys/facts.hpp"
#include "keys/table.hpp"
#include "scene/timeline.hpp"

namespace pendula {

[[nodiscard]] const Section& playback_section();
/// Those that come before the end. Unlike a whole timeline, they may run out of the motion's limits.
[[nodiscard]] std::vector<Playback> read_playback_changes(const std::vector<Table>& tables, double duration,
                                                          double sim_start);
[[nodiscard]] Timeline read_playback(const std::vector<Table>& tables, double duration, double sim_start);

void describe_playback(const Timeline& timeline, Record& record);

}  // namespace pendula
