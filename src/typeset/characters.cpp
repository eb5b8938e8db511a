#include "typeset/characters.hpp"

#include <fmt/format.h>
#include <glib.h>
#include <unicode/ubrk.h>
#include <unicode/uchar.h>
#include <unicode/utext.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <stdexcept>

#include "base/handle.hpp"

namespace pendula {
namespace {

std::string normalised(const std::string& text, GNormalizeMode form) {
  const Handle<gchar, g_free> result(g_utf8_normalize(text.c_str(), -1, form));
  return result ? result.get() : text;
}

const char* remedy_for(char32_t character) {
  const GUnicodeScript script = g_unichar_get_script(character);
  if (g_unichar_iscntrl(character) != FALSE) return "delete it";
  if (g_unichar_type(character) == G_UNICODE_PRIVATE_USE)
    return "name the font that it was copied from in 'font.file', or write a standard character";
  if (script == G_UNICODE_SCRIPT_COMMON || script == G_UNICODE_SCRIPT_UNKNOWN)
    return "install the package fonts-symbola";
  return g_unichar_iswide(character) != FALSE ? "install the package fonts-noto-cjk"
                                              : "install the package fonts-noto-core";
}

}  // namespace

std::string utf8(char32_t character) {
  std::string bytes(6, '\0');
  bytes.resize(g_unichar_to_utf8(character, bytes.data()));
  return bytes;
}

std::string composed(const std::string& text) { return normalised(text, G_NORMALIZE_NFC); }
std::string decomposed(const std::string& text) { return normalised(text, G_NORMALIZE_NFD); }

bool is_japanese(std::string_view text) {
  return std::ranges::any_of(code_points(text), [](char32_t character) {
    const GUnicodeScript script = g_unichar_get_script(character);
    return script == G_UNICODE_SCRIPT_HIRAGANA || script == G_UNICODE_SCRIPT_KATAKANA;
  });
}

bool is_right_to_left(char32_t character) {
  const UCharDirection direction = u_charDirection(static_cast<UChar32>(character));
  return direction == U_RIGHT_TO_LEFT || direction == U_RIGHT_TO_LEFT_ARABIC;
}

std::vector<std::string> unbreakable_parts(const std::string& text) {
  UErrorCode status = U_ZERO_ERROR;
  const Handle<UText, utext_close> view(
      utext_openUTF8(nullptr, text.data(), static_cast<std::int64_t>(text.size()), &status));
  const Handle<UBreakIterator, ubrk_close> breaks(ubrk_open(UBRK_LINE, "en", nullptr, 0, &status));
  ubrk_setUText(breaks.get(), view.get(), &status);
  if (U_FAILURE(status) != 0)
    throw std::runtime_error(fmt::format("cannot find line breaks: {}", u_errorName(status)));
  std::vector<std::string> parts;
  for (int start = 0, end = ubrk_next(breaks.get()); end != UBRK_DONE; end = ubrk_next(breaks.get())) {
    parts.push_back(text.substr(start, end - start));
    start = end;
  }
  return parts;
}

std::string described(char32_t character) {
  std::array<char, 128> name{};
  UErrorCode status = U_ZERO_ERROR;
  u_charName(static_cast<UChar32>(character), U_UNICODE_CHAR_NAME, name.data(), name.size() - 1, &status);
  const std::string code =
      fmt::format("U+{:04X}{}{}", static_cast<unsigned>(character), name[0] == 0 ? "" : " ", name.data());
  return g_unichar_isgraph(character) != FALSE ? fmt::format("{} ({})", utf8(character), code) : code;
}

void refuse_character(char32_t character, const Location& where) {
  throw InputError(where,
                   fmt::format("no installed font has the character {} of this text", described(character)),
                   remedy_for(character));
}

}  // namespace pendula
