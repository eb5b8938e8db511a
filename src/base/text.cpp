#include "base/text.hpp"

#include <fmt/format.h>
#include <glib.h>
#include <xxhash.h>

#include <algorithm>
#include <charconv>
#include <sstream>

#include <gio/gio.h>
#include <stdexcept>
#include "base/handle.hpp"

namespace pendula {
namespace {

/// Edit distance in which swapping two neighbours is one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::vector<std::size_t>> cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      cost[i][j] = std::min(std::min(cost[i - 1][j], cost[i][j - 1]) + 1,
                            cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1));
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost[a.size()][b.size()];
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string folded(const std::string& text) {
  const Handle<gchar, g_free> caseless(g_utf8_casefold(printable(text).c_str(), -1));
  return Handle<gchar, g_free>(g_utf8_normalize(caseless.get(), -1, G_NORMALIZE_NFC)).get();
}

std::string name_for_file(const std::string& text) {
  const std::string plain = folded(text);
  std::string name;
  for (const char* at = plain.c_str(); *at != 0 && name.size() < 48; at = g_utf8_next_char(at)) {
    if (const gunichar c = g_utf8_get_char(at); g_unichar_isalnum(c) != 0 || g_unichar_ismark(c) != 0) {
      name.append(at, g_utf8_next_char(at) - at);
    } else if (!name.empty() && !name.ends_with('-')) {
      name += '-';
    }
  }
  if (name.ends_with('-')) name.pop_back();
  return name;
}

char32_t first_character(std::string_view text) {
  if (text.empty() || text[0] == 0) return 0;
  const gunichar character = g_utf8_get_char_validated(text.data(), static_cast<gssize>(text.size()));
  return g_unichar_validate(character) != FALSE ? character : U'\uFFFD';
}

std::u32string code_points(std::string_view text) {
  std::u32string characters;
  for (std::size_t at = 0; at < text.size(); at += g_utf8_skip[static_cast<guchar>(text[at])])
    characters += first_character(text.substr(at));
  return characters;
}

std::string single_spaced(const std::string& text) {
  std::istringstream words(text);
  std::string spaced;
  for (std::string word; words >> word;) spaced += (spaced.empty() ? "" : " ") + word;
  return spaced;
}

std::string replaced(std::string text, std::string_view mark, std::string_view value) {
  for (std::size_t at = 0; (at = text.find(mark, at)) != std::string::npos; at += value.size())
    text.replace(at, mark.size(), value);
  return text;
}

std::string listed(const std::vector<std::string>& words, std::string_view last_joint) {
  std::string list;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0) list += i + 1 < words.size() ? ", " : fmt::format(" {} ", last_joint);
    list += words[i];
  }
  return list;
}

std::string counted(long long count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string clock_time(double seconds) {
  const auto whole = static_cast<long long>(seconds + 1e-6);
  return whole < 3600 ? fmt::format("{}:{:02}", whole / 60, whole % 60)
                      : fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

std::string nearest_word(std::string_view word, const std::vector<std::string>& candidates) {
  const std::string slip = lower_case(word.substr(0, 64));
  std::string best;
  std::size_t best_distance = std::max<std::size_t>(1, (slip.size() + 1) / 3) + 1;
  for (const std::string& candidate : candidates) {
    const std::size_t distance = edit_distance(slip, lower_case(candidate));
    if (distance < best_distance) {
      best = candidate;
      best_distance = distance;
    }
  }
  return best;
}

std::string suggestion(std::string_view word, const std::vector<std::string>& candidates) {
  const std::string nearest = nearest_word(word, candidates);
  return nearest.empty() ? "" : "did you mean '" + nearest + "'?";
}

std::string shell_word(std::string_view word) {
  constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=/.,:";
  if (!word.empty() && word.find_first_not_of(plain) == std::string_view::npos) return std::string(word);
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

std::string printable(std::string_view text) {
  if (text.empty()) return "";
  const Handle<gchar, g_free> valid(g_utf8_make_valid(text.data(), std::ssize(text)));
  std::string kept;
  for (const char* at = valid.get(); *at != 0; at = g_utf8_next_char(at)) {
    const gunichar c = g_utf8_get_char(at);
    const bool unprintable =
        (g_unichar_iscntrl(c) != 0 && c != '\n' && c != '\t') || c == 0xFFFE || c == 0xFFFF;
    kept += unprintable ? std::string_view("\uFFFD") : std::string_view(at, g_utf8_next_char(at));
  }
  return kept;
}

std::string base64(std::string_view bytes) {
  return Handle<gchar, g_free>(g_base64_encode(reinterpret_cast<const guchar*>(bytes.data()), bytes.size()))
      .get();
}

std::string from_base64(const std::string& digits) {
  gsize size = 0;
  const Handle<guchar, g_free> bytes(g_base64_decode(digits.c_str(), &size));
  return {bytes.get(), bytes.get() + size};
}

std::string markup_escaped(std::string_view text) {
  return Handle<gchar, g_free>(g_markup_escape_text(text.data(), std::ssize(text))).get();
}

std::string gzipped(std::string_view bytes) {
  const Handle<GZlibCompressor, g_object_unref> compressor(
      g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1));
  // Deflate adds less than a byte in a thousand.
  std::string packed(bytes.size() + bytes.size() / 100 + 100, '\0');
  gsize read = 0;
  gsize written = 0;
  if (g_converter_convert(G_CONVERTER(compressor.get()), bytes.data(), bytes.size(), packed.data(),
                          packed.size(), G_CONVERTER_INPUT_AT_END, &read, &written,
                          nullptr) != G_CONVERTER_FINISHED)
    throw std::runtime_error("cannot compress");
  packed.resize(written);
  return packed;
}

std::string sha256(std::string_view bytes) {
  const Handle<GChecksum, g_checksum_free> sum(g_checksum_new(G_CHECKSUM_SHA256));
  g_checksum_update(sum.get(), reinterpret_cast<const guchar*>(bytes.data()), std::ssize(bytes));
  std::string result(32, '\0');
  gsize size = result.size();
  g_checksum_get_digest(sum.get(), reinterpret_cast<guint8*>(result.data()), &size);
  return result;
}

std::string digest(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string from_utf16(std::string_view bytes) {
  gsize size = 0;
  const Handle<gchar, g_free> text(
      g_convert(bytes.data(), std::ssize(bytes), "UTF-8", "UTF-16", nullptr, &size, nullptr));
  return text ? std::string(text.get(), size) : "";
}

std::string trimmed(const std::string& text) {
  const std::size_t start = text.find_first_not_of(" \n");
  return start == std::string::npos ? "" : text.substr(start, text.find_last_not_of(" \n") + 1 - start);
}

double round_decimal(double number) {
  const std::string digits = fmt::format("{:.15g}", number);
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return number;
}

}  // namespace pendula
