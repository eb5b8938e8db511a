#pragma once

#include <vector>

#include "keys/facts.hpp"
#include "keys/table.hpp"
#include "scene/sound.hpp"

namespace pendula {

[[nodiscard]] const Section& audio_section();

/// `plain` is the file of `video.audio`.
[[nodiscard]] std::vector<Sound> read_sounds(const std::optional<InputFile>& plain,
                                             const std::vector<Table>& tables);

void describe_sound(const Sound& sound, Facts& facts);

}  // namespace pendula
