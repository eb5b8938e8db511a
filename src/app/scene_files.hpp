#pragma once

#include <vector>

#include "base/files.hpp"

namespace pendula {

/// The scene files among `paths` and in its folders, in order. Throws if there are none, or two with one
/// stem.
[[nodiscard]] std::vector<fs::path> find_scenes(const std::vector<fs::path>& paths);

}  // namespace pendula
