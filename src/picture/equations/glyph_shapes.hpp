#pragma once

#include <vector>

#include "shapes/path.hpp"

namespace pendula {

/// Tells which glyphs are the same symbol, from their outlines alone. A symbol is the same at any size, as in
/// an exponent, though TeX has another design for that. All rules, such as the bars of fractions, are one
/// symbol.
class GlyphShapes {
 public:
  static constexpr int rule = -1;

  /// A number that the same symbols share.
  [[nodiscard]] int symbol_of(const Path& glyph);

 private:
  struct Sample {
    /// Along its outline, in a box of 1 by 1.
    std::vector<Point> points;
    double aspect = 0;
    int pieces = 0;
  };

  [[nodiscard]] static Sample sample_of(const Path& glyph);

  std::vector<Sample> symbols_;
};

/// A glyph stretched over a box.
[[nodiscard]] Path fitted_into(const Path& glyph, const Box& box);
/// Whether the two differ only in place and size.
[[nodiscard]] bool has_same_outline(const Path& a, const Path& b);

}  // namespace pendula
