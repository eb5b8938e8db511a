#pragma once

#include "scene/elements/words.hpp"

namespace pendula {

struct Caption {
  Words words;
  std::optional<std::string> subtitle;
};

struct CaptionKeys {
  Section section{"caption", "`[[caption]]`"};
  WordsKeys words{section, 46};
  Key<std::string> subtitle{section,
                            "subtitle",
                            "What `--srt` writes for it. With `\"\"` it writes nothing.",
                            {.otherwise = "its text, made readable"}};
  ElementKeys element{
      section,
      {.slot = Slot::foot, .timed = true, .help = "Text shown for a while at the foot of the frame."}};

  [[nodiscard]] Caption read(const Table& table, const Scene& scene) const {
    table.require(words.text.in_use(table));
    return {words.read(table, scene), table.given(subtitle)};
  }
};

}  // namespace pendula
