#include "base/diagnostic.hpp"

#include <algorithm>
#include <utility>

namespace pendula {

namespace {

std::string place_of(const Location& where) {
  if (where.file.empty() || where.line == 0) return where.file;
  return where.file + ":" + std::to_string(where.line) + ":" + std::to_string(where.column);
}

}  // namespace

std::string Diagnostic::text() const {
  std::string chain;
  for (auto outer = where.included_from; outer; outer = outer->included_from)
    chain += (chain.empty() ? " (included from " : ", from ") + place_of(*outer);
  return (where.file.empty() ? "" : place_of(where) + ": ") +
         (severity == Severity::warning ? "warning: " : "") + message +
         (remedy.empty() ? "" : "; " + remedy) + (chain.empty() ? "" : chain + ")");
}

Location within_text(Location quoted, unsigned column) {
  if (quoted.line > 0 && quoted.end_line == quoted.line)
    quoted.column = std::min(quoted.column + column, quoted.end_column);
  return quoted;
}

Diagnostic warning(Location where, std::string message, std::string remedy) {
  return {Severity::warning, std::move(where), std::move(message), std::move(remedy)};
}

Diagnostic note(std::string message, std::string remedy) {
  return {Severity::note, {}, std::move(message), std::move(remedy)};
}

}  // namespace pendula
