// Only this folder's sources include this.
#pragma once

#include <pango/pango.h>

#include <functional>
#include <string>
#include <vector>

#include "base/handle.hpp"
#include "typeset/lettering.hpp"

namespace pendula {

/// Plain text or markup, as Pango takes it.
class AttributedText {
 public:
  using Attributes = Handle<PangoAttrList, pango_attr_list_unref>;
  /// How markup's absolute sizes and its families become those of the layout.
  struct Fonts {
    double layout_size;
    /// The scene's points that `layout_size` stands for.
    double points;
    std::function<std::string(const std::string& family)> families_for;
  };

  /// Throws for markup that is broken, or that asks for what cannot be drawn.
  AttributedText(const std::string& source, bool markup, const Location& where);

  [[nodiscard]] const std::string& words() const { return words_; }
  /// In this, Unicode's raised and lowered digits are ordinary ones, set small: few fonts have them all.
  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] Attributes attributes(const Fonts& fonts) const;

 private:
  struct Script {
    guint start;
    guint end;
    double rise;
  };

  Location where_;
  std::string words_;
  std::string text_;
  std::vector<Script> scripts_;
  /// Their indices are those of `text_`.
  std::vector<Handle<PangoAttribute, pango_attribute_destroy>> marked_;
};

/// What markup adds to a run of glyphs.
struct Decoration {
  Tint tint;
  /// Its background and lines.
  std::vector<Glyph> shapes;
};
/// `pen` is where the run starts on its baseline.
[[nodiscard]] Decoration decoration_of(const PangoGlyphItem& run, Point pen);

/// In the layout's units.
[[nodiscard]] double size_of(PangoFont* font);

[[noreturn]] void refuse_markup(const std::string& reason, const Location& where);

}  // namespace pendula
