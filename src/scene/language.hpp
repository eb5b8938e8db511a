#pragma once

#include <map>
#include <string>
#include <string_view>

namespace pendula {

/// The words that Pendula itself draws.
struct Language {
  /// As in "de". It steers the shaping of all text.
  std::string tag;
  /// As in "deu", which is how video files name it.
  std::string code;
  /// eSpeak NG's name for it, and the seconds that this takes for a letter.
  std::string voice;
  double letter_seconds = 0;
  std::map<std::string, std::string, std::less<>> words;
  /// Before the scene's own replaced any.
  std::map<std::string, std::string, std::less<>> usual_words;

  /// By its key in `[words]`. What is no such key, as a symbol is not, stands for itself.
  [[nodiscard]] std::string word(std::string_view key) const;
  /// A phrase, with `value` in place of its {}.
  [[nodiscard]] std::string phrase(std::string_view key, std::string_view value) const;
  /// From SI symbols, as in "rad/s".
  [[nodiscard]] std::string unit(std::string_view symbols) const;
  /// From digits with a decimal point.
  [[nodiscard]] std::string number(const std::string& digits) const;
};

}  // namespace pendula
