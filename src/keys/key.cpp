#include "keys/key.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <sstream>
#include "base/text.hpp"

namespace pendula {

std::string KeySpec::default_in_words() const {
  if (required) return "required";
  if (fallback.empty()) return std::string(otherwise);
  return fmt::format("`{}`{}{}", fallback, otherwise.empty() ? "" : ", or ", otherwise);
}

std::string KeySpec::in_words() const {
  return section != nullptr && !section->noun.empty() ? std::string(section->noun) : replaced(name, "_", " ");
}

bool KeySpec::can_be_animated(KeyRole in_effect) const {
  constexpr std::array numeric{Type::number, Type::whole,      Type::numbers,
                               Type::wholes, Type::expression, Type::expressions};
  return in_effect != KeyRole::fixed && refers != Refers::moment &&
         (is_color() || (in_effect != KeyRole::physics && std::ranges::count(numeric, type) > 0));
}

const KeySpec* Section::find(std::string_view key) const {
  const auto found = std::ranges::find(keys, key, &KeySpec::name);
  if (found != keys.end()) return &*found;
  return base != nullptr ? base->find(key) : nullptr;
}

bool Section::are_rivals(const std::string& key, const std::string& other) const {
  const auto names = [&](const std::string& one, const std::string& rival) {
    const KeySpec* spec = find(one);
    return spec != nullptr && !spec->rival.empty() && std::ranges::count(split_words(spec->rival), rival) > 0;
  };
  return names(key, other) || names(other, key);
}

std::vector<const Section*> sections_under(const Section& top) {
  std::vector<const Section*> all;
  const std::function<void(const Section&)> add = [&](const Section& section) {
    if (std::ranges::count(all, &section) > 0) return;
    all.push_back(&section);
    for (const KeySpec& key : section.keys) {
      if (key.section != nullptr) add(*key.section);
    }
  };
  add(top);
  return all;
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

std::string literal_of(const Colormap& map) {
  return literal_of(split_words(Colormap::names).at(static_cast<std::size_t>(map.name)));
}

TableKey::TableKey(Section& parent, std::string name, const Section& keys, std::string help, Type type,
                   const KeyOptions<bool>& options)
    : spec_(parent.keys.emplace_back(KeySpec{.name = std::move(name),
                                             .type = type,
                                             .help = std::move(help),
                                             .otherwise = options.otherwise,
                                             .required = options.required,
                                             .rival = options.rival,
                                             .section = &keys,
                                             .role = options.role})) {}

}  // namespace pendula
