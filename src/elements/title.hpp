#pragma once

#include "elements/words.hpp"
#include "keys/facts.hpp"

namespace pendula {

struct Title {
  Words words;
};

struct TitleKeys {
  Section section{.name = "title", .header = "`[title]`", .example = R"(text = "Title")"};
  /// The size at which "Double Pendulum Simulation" is 864 wide, as it is in Manim's look.
  WordsKeys words{section, 67.25};
  ElementKeys element{section,
                      {.slot = Slot::heading,
                       .timed = true,
                       .help = "The heading at the top of the frame.",
                       .type = Type::table}};

  [[nodiscard]] Title read(const Table& table, const Scene& scene) const {
    // An empty text is a way to switch the title off.
    for (const KeySpec& key : section.keys)
      table.warn_if_idle(!table.has(words.text.in_use(table)), {key}, "the title has no 'text'");
    return {words.read(table, scene)};
  }

  void describe(const Title& title, const Scene& scene, Facts& facts) const {
    words.describe(title.words, scene, facts);
  }
};

}  // namespace pendula
