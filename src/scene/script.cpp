#include "scene/script.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>

#include "base/text.hpp"

namespace pendula {
namespace {

bool is_digit(char32_t character) { return character >= U'0' && character <= U'9'; }

/// Of anything but a stop or a comma. The figures are eSpeak NG's at 165 words a minute.
double seconds_of(char32_t character, const Language& language) {
  const auto within = [&](char32_t first, char32_t last) { return character >= first && character <= last; };
  if (is_digit(character)) return 0.36;
  if (std::u32string_view(U"%&*+/<=>@°±×÷").find(character) != std::u32string_view::npos ||
      within(0x2190, 0x22FF))
    return 0.45;
  if (within(0x3040, 0x30FF)) return 0.13;
  // Greek letters are said by their names, and each Chinese or Korean character is a syllable.
  if (within(0x391, 0x3C9) || within(0x3400, 0xD7A3)) return 0.28;
  const bool is_letter =
      within(U'a', U'z') || within(U'A', U'Z') || within(0xC0, 0x2FF) || within(0x400, 0x1FFF);
  return is_letter ? language.letter_seconds : 0;
}

}  // namespace

double speaking_seconds(const std::string& text, const Language& language) {
  double seconds = 0.2;
  // A pause counts only if more is said after it.
  double pause = 0;
  for (const char32_t character : code_points(text)) {
    if (std::u32string_view(U".!?…。！？").find(character) != std::u32string_view::npos) {
      pause = 0.44;
    } else if (std::u32string_view(U",;:–—、，；：").find(character) != std::u32string_view::npos) {
      pause = std::max(pause, 0.27);
    } else if (const double own = seconds_of(character, language); own > 0) {
      seconds += own + pause;
      pause = 0;
    }
  }
  return std::round(seconds * 100) / 100;
}

}  // namespace pendula
