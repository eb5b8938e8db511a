#pragma once

#include <string>

#include "keys/key.hpp"

namespace pendula {

/// What the writer of an unknown key in this table most likely meant. `top` is the top level.
[[nodiscard]] std::string hint_for_unknown(const std::string& key, const Section& table, const Section& top);

}  // namespace pendula
