#pragma once

#include <vector>

#include "picture/equations/steps.hpp"

namespace pendula {

/// How the glyphs of one step become those of the next.
struct Morph {
  struct Move {
    /// Its glyph in each step. One that only goes or only comes lacks the other.
    std::optional<std::size_t> from;
    std::optional<std::size_t> to;
    /// In the frame.
    Box start;
    Box end;
    /// How far it is off the straight way when it is half there, to pass others.
    Point detour;
    /// Whether its two glyphs have one outline, so that neither need fade.
    bool keeps_outline = false;
    /// Whether it only goes or comes, in a named term that turns into something else.
    bool is_replaced = false;

    [[nodiscard]] Box box_at(double share) const;
  };

  std::vector<Move> moves;
};

/// The longest rows of symbols that both steps have are matched first, and of equal ones those that move
/// least. A term that both steps name is matched only with itself, and goes as one.
[[nodiscard]] Morph morph_between(const SetStep& from, Point from_origin, const SetStep& to, Point to_origin,
                                  bool stacked);

}  // namespace pendula
