#pragma once

#include <string>

#include "scene/script.hpp"

namespace pendula {

/// Keeps what the page has recorded for a line, as a new file in or below the folder of its scene. Returns
/// the name by which that scene finds it. No file is ever replaced, and one that has no speech is refused.
[[nodiscard]] std::string keep_take(const ScriptLine& line, const std::string& bytes,
                                    const std::string& suffix);

}  // namespace pendula
