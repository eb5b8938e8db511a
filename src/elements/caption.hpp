#pragma once

#include "elements/words.hpp"
#include "keys/facts.hpp"

namespace pendula {

struct Caption {
  Words words;
  std::optional<std::string> subtitle;
};

struct CaptionKeys {
  Section section{.name = "caption", .header = "`[[caption]]`", .example = R"(text = "Your words")"};
  WordsKeys words{section, 46};
  Key<std::string> subtitle{section,
                            "subtitle",
                            "Its words in a file of subtitles. With `\"\"` it is left out.",
                            {.otherwise = "its text, made readable"}};
  ElementKeys element{
      section,
      {.slot = Slot::foot, .timed = true, .help = "Text shown for a while at the foot of the frame."}};

  [[nodiscard]] Caption read(const Table& table, const Scene& scene) const {
    table.require(words.text.in_use(table));
    return {words.read(table, scene), table.given(subtitle)};
  }

  void describe(const Caption& caption, const Scene& scene, Facts& facts) const {
    words.describe(caption.words, scene, facts);
    facts.add(subtitle, caption.subtitle);
  }
};

}  // namespace pendula
