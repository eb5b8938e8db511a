#include "picture/quantities.hpp"

#include <fmt/format.h>

#include <array>
#include <map>

#include "base/text.hpp"

namespace pendula {

std::string subscript(std::size_t index) {
  constexpr std::array digits{"₀", "₁", "₂", "₃", "₄", "₅", "₆", "₇", "₈", "₉"};
  std::string text;
  for (const char digit : std::to_string(index + 1)) text += digits[digit - '0'];
  return text;
}

std::string superscript(int number) {
  constexpr std::array digits{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  std::string text;
  for (const char digit : std::to_string(number)) text += digit == '-' ? "⁻" : digits[digit - '0'];
  return text;
}

std::string decimal(double value, int digits) {
  const std::string size = fmt::format("{:.{}f}", std::abs(value), digits);
  return value < 0 && size.find_first_not_of("0.") != std::string::npos ? "−" + size : size;
}

std::string symbol_of(const Quantity& quantity, const Language& language) {
  if (!quantity.compound)
    return language.word(quantity.variable.symbol) +
           (quantity.variable.bob ? subscript(*quantity.variable.bob) : "");
  const std::map<std::string, std::string> signs{
      {"*", "·"},    {"+", " + "},  {"-", " − "},  {"−", " − "},     {"pi", "𝜋"},    {"π", "𝜋"},
      {",", ", "},   {" ", ""},     {"sqrt", "√"}, {"<", " < "},     {">", " > "},   {"<=", " ≤ "},
      {">=", " ≥ "}, {"==", " = "}, {"!=", " ≠ "}, {"and", " and "}, {"or", " or "}, {"not", "not "}};
  std::string text;
  for (const Token& token : tokens_of(quantity.compound->text)) {
    const std::string word = lower_case(token.text);
    if (const Quantity* term = quantity.compound->term_at(token)) {
      text += symbol_of(*term, language) +
              (term->owner ? fmt::format("({})", token.text.substr(0, token.text.rfind('.'))) : "");
    } else if (text.ends_with('^') && word.size() == 1 && word[0] >= '0' && word[0] <= '9') {
      text.replace(text.size() - 1, 1, superscript(word[0] - '0'));
    } else if ((word == "-" || word == "−") &&
               (text.empty() || text.ends_with("·") || text.find_last_of("(^/ ") == text.size() - 1)) {
      text += "−";
    } else {
      text += signs.contains(word) ? signs.at(word) : language.number(word);
    }
  }
  return text;
}

std::string unit_of(const Quantity& quantity, const Language& language) {
  return language.unit(quantity.unit());
}

std::string axis_name(const Quantity& quantity, const Language& language) {
  if (quantity.compound || !quantity.has_known_unit()) return symbol_of(quantity, language);
  return fmt::format("{} ({})", symbol_of(quantity, language), unit_of(quantity, language));
}

}  // namespace pendula
