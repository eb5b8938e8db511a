#pragma once

#include "base/record.hpp"

namespace pendula {

/// What differs, each in the scene's words: "caption 2 now starts at 7 s, not 5.5 s". Colours may differ by
/// `tolerance` levels.
[[nodiscard]] std::vector<std::string> changes_between(const Record& old, const Record& now, int tolerance);

/// As a manifest holds it, without the facts that have their usual values.
[[nodiscard]] Record as_stored(Record record);

}  // namespace pendula
