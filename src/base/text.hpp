#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pendula {

/// Changes ASCII letters only.
[[nodiscard]] std::string lower_case(std::string_view text);

/// The same for all spellings that differ only in letter case, or in how their accents are encoded.
[[nodiscard]] std::string folded(const std::string& text);

/// Any text as a short piece of a file's name: its letters and digits, with dashes between its words.
[[nodiscard]] std::string name_for_file(const std::string& text);

/// Less the spaces and line ends at either end.
[[nodiscard]] std::string trimmed(const std::string& text);

/// Its words, with one space between them and no line ends.
[[nodiscard]] std::string single_spaced(const std::string& text);

[[nodiscard]] std::u32string code_points(std::string_view text);
/// 0 if the text is empty.
[[nodiscard]] char32_t first_character(std::string_view text);

/// `text` with `value` in place of each `mark`.
[[nodiscard]] std::string replaced(std::string text, std::string_view mark, std::string_view value);

/// "a, b or c".
[[nodiscard]] std::string listed(const std::vector<std::string>& words, std::string_view last_joint = "or");

/// "1 frame", "2 frames".
[[nodiscard]] std::string counted(long long count, std::string_view noun);

/// "1:05", or "1:01:05", in whole seconds that have passed.
[[nodiscard]] std::string clock_time(double seconds);

/// The candidate that `word` is most likely a slip for, or "" if none is close.
[[nodiscard]] std::string nearest_word(std::string_view word, const std::vector<std::string>& candidates);

/// "did you mean 'x'?", or "" if none is close.
[[nodiscard]] std::string suggestion(std::string_view word, const std::vector<std::string>& candidates);

/// `word` as one argument of a POSIX shell command.
[[nodiscard]] std::string shell_word(std::string_view word);

/// Valid UTF-8 with no control characters but tabs and line ends. U+FFFD stands for each that was there.
[[nodiscard]] std::string printable(std::string_view text);

/// From UTF-16 with a byte order mark. Bytes that are not that give nothing.
[[nodiscard]] std::string from_utf16(std::string_view bytes);

[[nodiscard]] std::string base64(std::string_view bytes);
[[nodiscard]] std::string from_base64(const std::string& digits);

/// As text in HTML, XML or Pango's markup, even between quotes.
[[nodiscard]] std::string markup_escaped(std::string_view text);

[[nodiscard]] std::string gzipped(std::string_view bytes);
/// Its 32 bytes.
[[nodiscard]] std::string sha256(std::string_view bytes);

/// 32 hexadecimal digits that identify `bytes`.
[[nodiscard]] std::string digest(std::string_view bytes);

/// To fifteen digits, which turns 3 × 0.1 into the 0.3 that was meant.
[[nodiscard]] double round_decimal(double number);

}  // namespace pendula
