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
  if (const std::size_t slash = symbols.find('/'); slash != std::string_view::npos)
    return unit(symbols.substr(0, slash)) + "/" + unit(symbols.substr(slash + 1));
  const auto found = words.find("unit_" + lower_case(symbols));
  return found != words.end() ? found->second : std::string(symbols);
}

std::string Language::number(const std::string& digits) const {
  return replaced(digits, ".", word("decimal_mark"));
}

}  // namespace pendula
