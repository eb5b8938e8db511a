#pragma once

#include "keys/table.hpp"
#include "scene/language.hpp"

namespace pendula {

[[nodiscard]] const Section& words_section();

/// The language under `key` of the top level, with the scene's own `words` over its.
[[nodiscard]] Language read_language(const Table& root, const Key<std::string>& key, const Table& words);

}  // namespace pendula
