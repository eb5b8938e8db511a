#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pendula {

/// Changes ASCII letters only.
[[nodiscard]] std::string lower_case(std::string_view text);

/// "a, b or c".
[[nodiscard]] std::string listed(const std::vector<std::string>& words, std::string_view last_joint = "or");

/// "1 frame", "2 frames".
[[nodiscard]] std::string counted(long long count, std::string_view noun);

/// The candidate that `word` is most likely a slip for, or "" if none is close.
[[nodiscard]] std::string nearest_word(std::string_view word, const std::vector<std::string>& candidates);

/// `word` as one argument of a POSIX shell command.
[[nodiscard]] std::string shell_word(std::string_view word);

/// Valid UTF-8 with no control characters but tabs and line ends. U+FFFD stands for each that was there.
[[nodiscard]] std::string printable(std::string_view text);

[[nodiscard]] std::string base64(std::string_view bytes);

/// 32 hexadecimal digits that identify `bytes`.
[[nodiscard]] std::string digest(std::string_view bytes);

}  // namespace pendula
