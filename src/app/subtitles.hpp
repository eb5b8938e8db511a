#pragma once

#include "app/production.hpp"

namespace pendula {

/// The captions as an SRT file for the video from `from` to `to`. A formula is given as plain text.
[[nodiscard]] std::string subtitles(const Production& production, double from, double to);

}  // namespace pendula
