#include "scene/key.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace pendula {

std::string KeySpec::default_in_words() const {
  if (required) return "required";
  if (fallback.empty()) return std::string(otherwise);
  return fmt::format("`{}`{}{}", fallback, otherwise.empty() ? "" : ", or ", otherwise);
}

const KeySpec* Section::find(std::string_view key) const {
  const auto found = std::ranges::find(keys, key, &KeySpec::name);
  return found == keys.end() ? nullptr : &*found;
}

std::vector<std::string> split_words(std::string_view words) {
  std::istringstream all{std::string(words)};
  std::vector<std::string> found;
  for (std::string word; all >> word;) found.push_back(word);
  return found;
}

std::string literal_of(double number) { return fmt::format("{}", number); }
std::string literal_of(bool flag) { return flag ? "true" : "false"; }
std::string literal_of(const std::string& text) { return '"' + text + '"'; }
std::string literal_of(Vec2 point) { return fmt::format("[{}, {}]", point.x, point.y); }
std::string literal_of(Size size) { return fmt::format("[{}, {}]", size.width, size.height); }

TableKey::TableKey(Section& parent, std::string name, const Section& keys, std::string help, Type type,
                   const KeyOptions<bool>& options)
    : spec_(parent.keys.emplace_back(KeySpec{.name = std::move(name),
                                             .type = type,
                                             .help = std::move(help),
                                             .otherwise = options.otherwise,
                                             .required = options.required,
                                             .rival = options.rival,
                                             .section = &keys})) {}

}  // namespace pendula
