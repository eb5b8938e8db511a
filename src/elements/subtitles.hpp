#pragma once

#include "keys/element_keys.hpp"
#include "keys/facts.hpp"

namespace pendula {

/// The script's subtitles, drawn in the picture.
struct Subtitles {
  bool visible = true;
  double size = 0;
  Color color;
  TextStyle style;
};

struct SubtitlesKeys {
  Section section{.name = "subtitles", .header = "`[subtitles]`", .example = "visible = true"};
  Key<bool> visible{section, "visible", "With false they are not drawn.", {.fallback = true}};
  Key<double> size = font_size_key(section, 42);
  Key<Color> color = ink_key(section);
  TextStyleKeys style{section};
  ElementKeys element{
      section,
      {.slot = Slot::foot, .help = "Draws the script in the picture, as subtitles.", .type = Type::table}};

  [[nodiscard]] Subtitles read(const Table& table, const Scene& scene) const {
    table.warn_if_idle(scene.script.empty(), {visible, size, color}, "there is no [[say]]");
    return {table[visible], table[size], table.given(color).value_or(scene.theme.ink),
            style.read(table, scene.video)};
  }

  void describe(const Subtitles& subtitles, const Scene& /*scene*/, Facts& facts) const {
    facts.add(visible, subtitles.visible);
    facts.add(size, subtitles.size);
    facts.add(color, subtitles.color);
    style.describe(subtitles.style, facts);
  }
};

}  // namespace pendula
