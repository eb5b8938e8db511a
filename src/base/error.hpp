#pragma once

#include <stdexcept>
#include <string>

#include "base/diagnostic.hpp"

namespace pendula {

/// A wrong scene or command line. Any other exception means that the work itself failed.
struct InputError : std::invalid_argument {
  InputError(const Location& where, const std::string& message, const std::string& remedy = "");
  explicit InputError(const std::string& message) : InputError({}, message) {}
  Diagnostic diagnostic;
};

/// Work that failed, with a place or a remedy.
struct RunError : std::runtime_error {
  RunError(const Location& where, const std::string& message, const std::string& remedy = "");
  Diagnostic diagnostic;
};

/// Any exception as an error to show.
[[nodiscard]] Diagnostic diagnostic_of(const std::exception& error);

}  // namespace pendula
