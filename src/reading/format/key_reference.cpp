#include <fmt/format.h>

#include "base/text.hpp"
#include "reading/format/format.hpp"

namespace pendula {
namespace {

/// ", from 0 to 1, in m". The limits that only keep out absurd values are left to docs/reference/scenes.md.
std::string limits_in_words(const KeySpec& key) {
  const auto [low, high] = key.bounds;
  const bool capped = high != any_value.high && high != any_time.high;
  const std::string least = low == positive.low ? "above 0"
                            : low < -10'000     ? ""
                                                : fmt::format("from {}", low);
  return (least.empty() ? "" : ", " + least) + (capped ? fmt::format(" to {}", high) : "") +
         (key.unit.empty() ? "" : fmt::format(", in {}", key.unit));
}

std::string type_in_words(const KeySpec& key) {
  std::vector<std::string> words = key.words;
  for (std::string& word : words) word = fmt::format("`\"{}\"`", word);
  switch (key.type) {
    case Type::number:
      words.push_back(std::string(words.empty() ? "" : "a ") +
                      (key.refers == Refers::moment ? "time" : "number"));
      return listed(words);
    case Type::values: return "a list of what that key takes";
    case Type::value: return key.words.empty() ? "what that key takes" : "2 numbers, or a word";
    case Type::whole: return "whole number";
    case Type::flag: return "true or false";
    case Type::text: return "text";
    case Type::choice: return listed(words);
    case Type::color: return "colour";
    case Type::numbers: return key.refers == Refers::moment ? "times" : "numbers";
    case Type::wholes: return "whole numbers";
    case Type::texts: return "one text, or a list";
    case Type::text_pairs: return "pairs of texts";
    case Type::choices: return "any of " + listed(words, "and");
    case Type::colors: return "colours";
    case Type::colormap: words.emplace_back("colours"); return listed(words);
    case Type::points: return "points";
    case Type::expression: return "number or expression";
    case Type::expressions: return "numbers or expressions";
    case Type::named_numbers: return "names with numbers";
    case Type::named_expressions: return "names with expressions";
    case Type::table: return "table";
    case Type::tables: break;
  }
  return "tables";
}

}  // namespace

std::string key_reference() {
  std::string page =
      "# Scene keys\n\n"
      "Every key of a scene file. [Scenes](reference/scenes.md) has the rules for numbers, colours, sizes "
      "and times.\n"
      "A time is a number, or an expression of [named moments](reference/script.md#named-moments).\n"
      "`pendula schema --markdown` writes this page.\n";
  for (const Section* table : sections()) {
    page +=
        fmt::format("\n## {}\n\n{}| Key | Takes | Default | Meaning |\n|---|---|---|---|\n", table->header,
                    table->base != nullptr ? "It takes the keys of the top level too.\n\n" : "");
    for (const KeySpec& key : table->keys)
      page += fmt::format("| `{}` | {}{} | {} | {} |\n", key.name, type_in_words(key), limits_in_words(key),
                          key.default_in_words(), key.help);
  }
  return page;
}

}  // namespace pendula
