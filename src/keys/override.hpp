#pragma once

#include <string>

#include "keys/key.hpp"
#include "toml/document.hpp"

namespace pendula {

/// Where a dotted key leads.
struct KeyPlace {
  /// It is a new, empty table if nothing was written there.
  Node* node = nullptr;
  bool was_written = true;
  /// Null for a name that the scene makes up, and for a key that is unknown.
  const KeySpec* key = nullptr;
  /// If the key is unknown, the keys that its table has.
  const Section* unknown_in = nullptr;
  /// The keys of the table that it is in.
  const Section* table = nullptr;
  KeyRole role = KeyRole::fixed;
  /// The same however its tables were named.
  std::string path;
};

/// Makes the tables on the way, and drops the key's rivals. What it makes, and any fault, is at `where`.
[[nodiscard]] KeyPlace place_of(Node& root, const std::string& dotted, const Section& section,
                                const Location& where);

/// Applies one `dotted.key=value`. A table in a list is picked by its name or its number from 1.
/// `section` has the keys of `root`.
void apply_override(Node& root, const std::string& assignment, const Section& section);

}  // namespace pendula
