#include "resolve/choices/choice_labels.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>
#include <filesystem>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "reading/format/key_edits.hpp"

namespace pendula {
namespace {

/// Empty for what has no short form, as a table has not.
std::string words_for_value(const Node& value, const KeySpec* key, const Language& language) {
  switch (value.kind) {
    case Node::Kind::number: return replaced(language.number(fmt::format("{}", value.number)), "-", "−");
    case Node::Kind::flag: return language.word(value.number != 0 ? "page_yes" : "page_no");
    // A page says nothing of the author's folders.
    case Node::Kind::text:
      return key != nullptr && key->names_file ? std::filesystem::path(value.text).stem().string()
                                               : single_spaced(value.text);
    case Node::Kind::list: break;
    case Node::Kind::table:
    case Node::Kind::date: return "";
  }
  std::vector<std::string> items;
  for (const Node& item : value.children) {
    if (items.emplace_back(words_for_value(item, key, language)).empty()) return "";
  }
  return fmt::format("{}", fmt::join(items, language.word("decimal_mark") == "," ? "; " : ", "));
}

std::string words_for_key(const WrittenChoice& written) {
  std::string name = written.choice.key.substr(written.choice.key.rfind('.') + 1);
  // In a name that the scene makes up, the letter case matters.
  if (written.key == nullptr || name.empty()) return name;
  if (name.ends_with("_deg") || name.ends_with("_rad")) name.resize(name.size() - 4);
  name[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(name[0])));
  return replaced(name, "_", " ");
}

}  // namespace

Choice labelled(const WrittenChoice& written, const Language& language) {
  Choice choice = written.choice;
  if (choice.label.empty()) choice.label = words_for_key(written);
  const std::string unit =
      written.unit.value_or(written.key != nullptr ? language.unit(written.key->unit) : "");
  for (std::size_t i = 0; i < choice.values.size(); ++i) {
    std::string& label = choice.values[i].label;
    const Node& value = written.values[i];
    if (!label.empty()) continue;
    label = words_for_value(value, written.key, language);
    if (label.empty()) {
      label = std::to_string(i + 1);
    } else if (!unit.empty() && number_in(value.children.empty() ? &value : &value.children.back())) {
      label += (unit.starts_with("°") ? "" : "\u00A0") + unit;
    }
  }
  return choice;
}

}  // namespace pendula
