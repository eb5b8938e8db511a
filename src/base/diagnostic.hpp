#pragma once

#include <memory>
#include <string>
#include <tuple>

namespace pendula {

/// Where something was written: a span of a file, counted in characters from 1, or a command-line argument
/// (line 0).
struct Location {
  std::string file;
  unsigned line = 0;
  unsigned column = 0;
  /// Just past its last character.
  unsigned end_line = line;
  unsigned end_column = column;
  /// For a file that a lesson includes, where it is named.
  std::shared_ptr<const Location> included_from;
  /// A place changes no result, so it is no part of any fingerprint.
  [[nodiscard]] static std::tuple<> fields() { return {}; }
  bool operator==(const Location&) const = default;
};

/// The place of a character, counted from 1, in a text of one line.
[[nodiscard]] Location within_text(Location quoted, unsigned column);

enum class Severity { note, warning, error };

/// Something that the user should know.
struct Diagnostic {
  Severity severity = Severity::error;
  Location where;
  std::string message;
  /// What to do about it, if that is not plain from the message.
  std::string remedy;

  /// "file:line:column: warning: message; remedy".
  [[nodiscard]] std::string text() const;
  bool operator==(const Diagnostic&) const = default;
};

[[nodiscard]] Diagnostic warning(Location where, std::string message, std::string remedy = "");
[[nodiscard]] Diagnostic note(std::string message, std::string remedy = "");

}  // namespace pendula
