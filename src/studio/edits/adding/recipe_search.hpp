#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "studio/edits/adding/new_table.hpp"
#include "studio/edits/removal.hpp"

namespace pendula {

/// It is given entries to write, and returns the table.
using WriteEntries = std::function<Target(LessonTexts&, const Entries&)>;

/// Looks for a way to write a table that leaves no error, and throws an InputError if there is none.
/// `example` is tried first, and `makes` are the names of the recipes that can help.
Target write_by_recipe(LessonTexts& texts, std::size_t chapter, const Section& section,
                       std::string_view example, const std::vector<std::string>& makes,
                       const WriteEntries& write, Consequences& consequences);

}  // namespace pendula
