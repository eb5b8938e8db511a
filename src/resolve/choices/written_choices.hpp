#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "reading/includes.hpp"
#include "scene/interaction.hpp"

namespace pendula {

/// A [[choice]] table, and the places in a document that its key means.
struct WrittenChoice {
  struct Target {
    /// Nothing for the top level.
    std::optional<std::size_t> chapter;
    /// From there.
    std::string key;
  };

  /// Its labels are empty where the table gives none.
  Choice choice;
  std::vector<Node> values;
  std::optional<std::string> unit;
  std::vector<Target> targets;
  /// Null for a name that the scene makes up.
  const KeySpec* key = nullptr;
};

/// Whether a step of a dotted key can mean this chapter: by its name, by its number, or by the name that it
/// has in the included lesson that it comes from.
[[nodiscard]] bool means_chapter(const std::string& step, const std::string& name,
                                 std::optional<std::size_t> number);

/// Takes the choices out of a document whose scenes have been included. Throws for a key that leads nowhere.
[[nodiscard]] std::vector<WrittenChoice> take_choices(Node& document,
                                                      const std::vector<IncludedLesson>& included,
                                                      Reading& reading);

void write_picks(Node& document, const std::vector<WrittenChoice>& choices, const Picks& picks);

}  // namespace pendula
