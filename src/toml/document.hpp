#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"

namespace pendula {

/// A TOML value that remembers where it was written.
struct Node {
  enum class Kind { table, list, text, number, flag, date };
  Kind kind = Kind::table;
  Location where;
  /// For a table's entry, its key. It is in lower case, unless the table holds made-up names.
  std::string key;
  Location key_where;
  std::string text;
  double number = 0;
  std::vector<Node> children;
  /// Whether a chapter has it from its lesson, or from the chapter before. It may then be left without
  /// effect.
  bool inherited = false;

  /// Whether it was an expression of moments, which is still its text, and has been given its number.
  [[nodiscard]] bool is_settled_time() const { return kind == Kind::number && !text.empty(); }
  [[nodiscard]] const Node* find(std::string_view child) const;
  [[nodiscard]] Node* find(std::string_view child);
  void erase(std::string_view child);
  /// Says that it, and all in it, was written there.
  void relocate(const Location& place);
  /// The values alone, in a form that does not depend on how the file was laid out.
  [[nodiscard]] std::string canonical() const;
};

/// Whether a table under this key has names that the scene makes up, in which `m` and `M` differ.
[[nodiscard]] bool holds_made_up_names(std::string_view key);

/// Throws a located InputError for text that is not TOML.
[[nodiscard]] Node parse_document(std::string_view text, const Location& file);
/// The text of the file that `file` names. It reads little more than the limit.
[[nodiscard]] std::string read_scene(const Location& file);

}  // namespace pendula
