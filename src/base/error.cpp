#include "base/error.hpp"

#include <new>

namespace pendula {

InputError::InputError(const Location& where, const std::string& message, const std::string& remedy)
    : std::invalid_argument(Diagnostic{Severity::error, where, message, remedy}.text()),
      diagnostic{Severity::error, where, message, remedy} {}

RunError::RunError(const Location& where, const std::string& message, const std::string& remedy)
    : std::runtime_error(Diagnostic{Severity::error, where, message, remedy}.text()),
      diagnostic{Severity::error, where, message, remedy} {}

Diagnostic diagnostic_of(const std::exception& error) {
  if (const auto* input = dynamic_cast<const InputError*>(&error)) return input->diagnostic;
  if (const auto* run = dynamic_cast<const RunError*>(&error)) return run->diagnostic;
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr)
    return {Severity::error, {}, "there is not enough memory", "try a smaller size or fewer --threads"};
  return {Severity::error, {}, error.what(), ""};
}

}  // namespace pendula
