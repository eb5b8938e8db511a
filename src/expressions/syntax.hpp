#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "expressions/graph.hpp"

namespace pendula {

/// A piece of an expression's text.
struct Token {
  enum class Kind { name, built_in, other };

  Kind kind;
  std::string text;
  /// In characters, from 1.
  unsigned column = 0;
};

/// Spaces and all, so that they add up to the text, which need not be an expression. A name may have dots in
/// it. A function's word is a name unless a bracket follows it, and so is `and` where no operator can stand.
[[nodiscard]] std::vector<Token> tokens_of(std::string_view text);

/// "pi", and the functions.
[[nodiscard]] std::vector<std::string> built_in_names();

/// The first name in the text that is called as a function, and is none.
[[nodiscard]] std::optional<Token> unknown_function_in(std::string_view text);

/// What to say of text that is no expression.
[[nodiscard]] std::string expression_rules();

/// An expression exactly as it was written.
struct Syntax {
  struct Fault {
    unsigned column = 0;
    std::string remedy;
  };

  /// Its inputs are the names.
  Graph graph;
  NodeId root = Graph::zero;
  /// Each spelling once, with pi among them, since a scene may give that name another meaning.
  std::vector<Token> names;
  /// Unless the text is one whole expression.
  std::optional<Fault> fault;
};

[[nodiscard]] Syntax parse_expression(std::string_view text);

}  // namespace pendula
