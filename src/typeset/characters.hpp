#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "base/text.hpp"

// What Unicode knows about characters. All text is UTF-8.
namespace pendula {

[[nodiscard]] std::string utf8(char32_t character);

/// Normal forms C and D.
[[nodiscard]] std::string composed(const std::string& text);
[[nodiscard]] std::string decomposed(const std::string& text);

/// Whether it has kana, so that its Chinese characters take their Japanese forms.
[[nodiscard]] bool is_japanese(std::string_view text);
[[nodiscard]] bool is_right_to_left(char32_t character);

/// The text, cut wherever a line may break.
[[nodiscard]] std::vector<std::string> unbreakable_parts(const std::string& text);

/// "é (U+00E9 LATIN SMALL LETTER E WITH ACUTE)".
[[nodiscard]] std::string described(char32_t character);

/// Throws for a character that no font has, with what to do about it.
[[noreturn]] void refuse_character(char32_t character, const Location& where);

}  // namespace pendula
