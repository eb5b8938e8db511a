#pragma once

#include "keys/table.hpp"
#include "toml/document.hpp"

namespace pendula {

/// Each but the first is a file of reading/looks.
enum class Look { none, neon, chalkboard, blueprint, paper };

/// A scene's table, or a chapter's, with the keys of its `look` under its own.
[[nodiscard]] Node with_look(Node scene, const Section& section, const Reading& reading);

}  // namespace pendula
