#pragma once

#include "keys/key.hpp"
#include "toml/document.hpp"

namespace pendula {

/// Gives a table what `defaults` has and it lacks. Tables are filled in key by key, and a list is taken
/// whole.
void fill_in(Node& table, const Node& defaults, const Section& section);

/// A table of just these entries of `table`, marked as inherited.
[[nodiscard]] Node inherited_entries(const Node& table, std::string_view keys);

/// Those that a chapter can carry on, parted by spaces.
constexpr std::string_view carried_keys =
    "pendulum spring peg collision scenery floor physics look backdrop style trail";

/// Those of a carried table that stay behind: an entrance or exit belongs to the chapter that it is written
/// in.
constexpr std::string_view keys_of_one_chapter = "from to after_parting enter exit transition";

/// Gives a chapter the pendulums, physics and look of the one before. Its own pendulums change those of the
/// same name, and the others follow them.
/// Those that have `gone` from the screen stay away, unless it gives them an entrance.
void carry_over(const Node& before, const std::vector<bool>& gone, Node& chapter, const Section& section);

}  // namespace pendula
