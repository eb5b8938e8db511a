#pragma once

#include <vector>

#include "scene/scene.hpp"
#include "sound/subtitle_cue.hpp"

namespace pendula {

/// A scene's script as subtitles, in order.
[[nodiscard]] std::vector<SubtitleCue> script_cues(const Scene& scene);

}  // namespace pendula
