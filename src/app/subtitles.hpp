#pragma once

#include "app/prepared_scene.hpp"

namespace pendula {

/// The captions as an SRT file for the video from `from` to `to`. A formula is given as plain text.
[[nodiscard]] std::string subtitles(const PreparedScene& prepared, double from, double to);

}  // namespace pendula
