#pragma once

#include <string>
#include <vector>

#include "keys/key.hpp"

// The scene format as a whole.
namespace pendula {

/// Every kind of table, the top level first.
[[nodiscard]] const std::vector<const Section*>& sections();

[[nodiscard]] std::string json_schema();
/// The page docs/scene-keys.md.
[[nodiscard]] std::string key_reference();

}  // namespace pendula
