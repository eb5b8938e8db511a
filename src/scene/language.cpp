#include "scene/language.hpp"

#include "base/text.hpp"

namespace pendula {

std::string Language::word(std::string_view key) const {
  const auto found = words.find(key);
  return found != words.end() ? found->second : std::string(key);
}

std::string Language::phrase(std::string_view key, std::string_view value) const {
  return replaced(word(key), "{}", value);
}

std::string Language::unit(std::string_view symbols) const {
  for (const char* joint : {"/", "·", "²"}) {
    if (const std::size_t at = symbols.find(joint); at != std::string_view::npos)
      return unit(symbols.substr(0, at)) + joint + unit(symbols.substr(at + std::string_view(joint).size()));
  }
  const auto found = words.find("unit_" + lower_case(symbols));
  return found != words.end() ? found->second : std::string(symbols);
}

std::string Language::number(const std::string& digits) const {
  return replaced(digits, ".", word("decimal_mark"));
}

}  // namespace pendula
