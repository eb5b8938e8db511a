#pragma once

#include <string>

#include "base/context.hpp"

namespace pendula {

/// A WAV file in which eSpeak NG says a text, in at most `seconds` and very nearly that. Throws a RunError at
/// `where` if that program is missing, or has no such voice.
[[nodiscard]] std::string speak_draft(const std::string& text, const std::string& voice, double seconds,
                                      const Location& where, const Context& context);

}  // namespace pendula
