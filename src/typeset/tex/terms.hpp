#pragma once

#include <optional>
#include <string>
#include <vector>

#include <set>
#include "base/diagnostic.hpp"

namespace pendula {

/// A step of a derivation, in which `\term{name}{...}` names a piece.
struct TermedTex {
  struct Term {
    std::string name;
    /// The one that it is inside.
    std::optional<std::size_t> outer;
  };

  /// With no trace of the names, so that LaTeX sets it as it would have.
  std::string plain;
  /// The same glyphs in the same order. Term n has the colour whose hexadecimal digits are n + 1, and nothing
  /// else has a colour.
  std::string colored;
  std::vector<Term> terms;
  /// Those that are set as words, such as `\sin`.
  std::set<std::string> functions;
  /// The relation to align at, such as "=": the one after an `&`, or else the first. It may be empty.
  std::string relation;
  /// How many of the same come before it.
  int relations_before = 0;
};

[[nodiscard]] TermedTex find_terms(const std::string& tex, const Location& where);

}  // namespace pendula
