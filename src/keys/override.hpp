#pragma once

#include <string>

#include "keys/key.hpp"
#include "toml/document.hpp"

namespace pendula {

/// Applies one `dotted.key=value`. A table in a list is picked by its name or its number from 1.
/// `section` has the keys of `root`.
void apply_override(Node& root, const std::string& assignment, const Section& section);

}  // namespace pendula
