#pragma once

#include <stdexcept>
#include <string>

namespace pendula {

/// Where something was written: a place in a file, or a command-line argument (line 0).
struct Location {
  std::string file;
  unsigned line = 0;
  unsigned column = 0;

  /// "file:line:column: message".
  [[nodiscard]] std::string say(const std::string& message) const {
    if (file.empty()) return message;
    if (line == 0) return file + ": " + message;
    return file + ":" + std::to_string(line) + ":" + std::to_string(column) + ": " + message;
  }
};

/// A wrong scene or command line. Any other exception means that the work itself failed.
struct InputError : std::invalid_argument {
  explicit InputError(const std::string& message) : std::invalid_argument(message) {}
  InputError(const Location& where, const std::string& message) : InputError(where.say(message)) {}
};

}  // namespace pendula
