#pragma once

#include <functional>
#include <string>
#include <vector>

#include "elements/equation.hpp"
#include "typeset/lettering.hpp"

namespace pendula {

/// One place where a step has the term of a mark.
struct SetMark {
  /// Its position among the equation's marks, and among that one's places in this step.
  std::size_t mark = 0;
  std::size_t occurrence = 0;
  std::vector<std::size_t> glyphs;
  /// Of those glyphs.
  Box box;
  /// For a brace.
  bool is_above = false;
  Lettering note;
  /// How much further out its note is than usual, to be clear of the formula.
  double note_shift = 0;
};

/// A step of an equation, typeset about its own origin.
struct SetStep {
  Lettering text;
  /// For each glyph: a number that the same symbols share, and the names of the terms that it is in, the
  /// innermost first.
  std::vector<int> symbols;
  std::vector<std::vector<std::string>> terms;
  /// For each glyph that means nothing alone, what it is a part of: the name of a function, or a root for its
  /// bar.
  std::vector<std::string> wholes;
  /// Of all its terms, even those that are empty.
  std::vector<std::string> names;
  /// The middle of its relation, or else of all of it.
  double relation_x = 0;
  std::vector<SetMark> marks;
  /// Holds its marks too.
  Box extent;

  [[nodiscard]] Box box_of(const std::vector<std::size_t>& glyphs) const;
};

/// Sets a text at a size in points, with no limit to its width.
using SetText = std::function<Lettering(const Text& text, double size)>;

/// Throws an InputError for a mark whose term is not there. Relations are found only if it is `aligned`.
[[nodiscard]] std::vector<SetStep> set_steps(const Equation& equation, double size, bool aligned,
                                             const SetText& set);

/// The origins that put the steps one below the other, with their relations at an x of 0, from a y of 0 down.
[[nodiscard]] std::vector<Point> stacked_origins(const std::vector<SetStep>& steps);

}  // namespace pendula
