#include "keys/facts.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/text.hpp"

namespace pendula {

std::string Facts::with_unit(const std::string& value, const KeySpec& key) {
  return key.unit.empty() ? value
                          : fmt::format("{}{}{}", value, key.unit.starts_with("°") ? "" : " ", key.unit);
}

std::string Facts::words(double number, const KeySpec& key) {
  if (std::isinf(number))
    return key.words.empty() ? "the end" : number > 0 ? key.words.front() : key.words.back();
  // Fewer digits than a double has, so that a change of unit is no change. Adding 0 drops the sign of a zero.
  return with_unit(fmt::format("{:.14g}", number + 0.0), key);
}

std::string Facts::words(const std::string& text, const KeySpec& /*key*/) {
  return '"' + replaced(text, "\n", "\\n") + '"';
}

std::string Facts::words(const Text& text, const KeySpec& /*key*/) {
  return (text.empty() || text.form == Text::Form::plain ? ""
          : text.form == Text::Form::tex                 ? "tex "
                                                         : "markup ") +
         words(text.source);
}

std::string Facts::words(MemberId id, const KeySpec& /*key*/) {
  return fmt::format("pendulum {}{}", id.pendulum + 1, id.member > 0 ? fmt::format(".{}", id.member) : "");
}

std::string Facts::words(const ExpressionText& expression, const KeySpec& /*key*/) {
  return replaced(replaced(expression.text, " ", ""), "\n", "");
}

std::string Facts::words(const Quantity& quantity, const KeySpec& /*key*/) { return quantity.name(); }

std::string Facts::words(const InputFile& file, const KeySpec& /*key*/) {
  return "with the digest " + file.digest().substr(0, 12);
}

Facts add_to_record(Record& record, const std::string& kind, std::size_t number) {
  return Facts(
      record.emplace_back(Described{"", kind, number > 0 ? fmt::format("{} {}", kind, number) : kind}));
}

}  // namespace pendula
