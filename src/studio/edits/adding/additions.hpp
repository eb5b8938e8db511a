#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "studio/edits/removal.hpp"

// Gestures that add something to a chapter of a lesson that loads. Each brings whatever else that needs, and
// returns the new table.
namespace pendula {

/// `entries` are "key = value", and go over those of the usual example. `table` is a list, or a table that
/// there can be one of.
Target add_thing(LessonTexts& texts, std::size_t chapter, const Target& table,
                 const std::vector<std::string>& entries, Consequences& consequences);

/// A table of this kind from another chapter, with some entries in place of its own.
Target add_moved(LessonTexts& texts, std::size_t chapter, const std::string& kind, Node table,
                 const std::vector<std::string>& entries);

/// A copy that can be told from the original.
Target duplicate(LessonTexts& texts, std::size_t chapter, const Target& table, Consequences& consequences);

/// The table loses the keys that do not suit its new `kind`, and gains those that it needs.
void change_kind(LessonTexts& texts, std::size_t chapter, const Target& table, const std::string& kind,
                 Consequences& consequences);

}  // namespace pendula
