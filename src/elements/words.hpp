#pragma once

#include "keys/element_keys.hpp"
#include "keys/facts.hpp"

namespace pendula {

/// What a title and a caption share.
struct Words {
  Text text;
  double size = 0;
  Color color;
};

struct WordsKeys {
  Section& section;
  double usual_size;
  TextKeys text{section, "text", "Plain text, never markup."};
  Key<double> size = font_size_key(section, usual_size, "The font size. Long text shrinks and wraps.");
  Key<Color> color = ink_key(section);
  Key<Alignment> align{section,
                       "align",
                       "How its lines are aligned. With left or right, `position` is that edge of the text.",
                       {.fallback = Alignment::center, .words = "left center right"}};
  TextStyleKeys style{section};

  [[nodiscard]] Words read(const Table& table, const Scene& scene) const {
    TextStyle own = style.read(table, scene.video);
    own.alignment = table[align];
    return {text.read(table, own), table[size], table.given(color).value_or(scene.theme.ink)};
  }

  void describe(const Words& words, const Scene& /*scene*/, Facts& facts) const {
    facts.add(text.plain, words.text);
    facts.add(size, words.size);
    facts.add(color, words.color);
    facts.add(align, words.text.style.alignment);
    style.describe(words.text.style, facts);
  }
};

}  // namespace pendula
