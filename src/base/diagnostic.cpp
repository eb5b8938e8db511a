#include "base/diagnostic.hpp"

#include <utility>

namespace pendula {

std::string Diagnostic::text() const {
  std::string place = where.file;
  if (!place.empty() && where.line > 0)
    place += ":" + std::to_string(where.line) + ":" + std::to_string(where.column);
  return (place.empty() ? "" : place + ": ") + (severity == Severity::warning ? "warning: " : "") + message +
         (remedy.empty() ? "" : "; " + remedy);
}

Diagnostic warning(Location where, std::string message, std::string remedy) {
  return {Severity::warning, std::move(where), std::move(message), std::move(remedy)};
}

Diagnostic note(std::string message, std::string remedy) {
  return {Severity::note, {}, std::move(message), std::move(remedy)};
}

}  // namespace pendula
