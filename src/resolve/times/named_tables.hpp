#pragma once

#include <map>
#include <string>
#include <vector>

#include "keys/key.hpp"
#include "toml/document.hpp"

namespace pendula {

/// A table of a scene that has a start and an end: a line, an animation, a pendulum or an element.
struct TimedTable {
  const Node* node = nullptr;
  const Section* section = nullptr;
  /// Its position among its kind.
  std::size_t index = 0;

  [[nodiscard]] bool is(std::string_view kind) const { return section->name == kind; }
  /// Empty if it has none.
  [[nodiscard]] std::string name() const;
};

/// Each by all that a time may call it: "note", "caption.note", "caption.2", or for the only one "caption".
[[nodiscard]] std::multimap<std::string, TimedTable> timed_tables_of(const Node& document,
                                                                     const Section& section);

}  // namespace pendula
