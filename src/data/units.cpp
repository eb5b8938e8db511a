#include "data/units.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <numbers>
#include <vector>

#include "base/text.hpp"

namespace pendula {
namespace {

struct UnitSpellings {
  ColumnUnit unit;
  std::string_view words;
};

using UnitOf = ColumnUnit::Of;

/// A spelling outside ASCII is listed in UTF-8, and then as its Windows code page has it.
constexpr std::array<UnitSpellings, 14> column_units{{
    {{UnitOf::angle, "degrees", 180 / std::numbers::pi},
     "deg degs degree degrees grad graden grados graus degrés ° º \xB0 \xBA град \xE3\xF0\xE0\xE4"},
    {{UnitOf::angle, "radians", 1}, "rad rads radian radians radiant radianes рад \xF0\xE0\xE4"},
    {{UnitOf::angle, "milliradians", 1000}, "mrad"},
    {{UnitOf::angle, "turns", 0.5 / std::numbers::pi}, "rev revs revolutions turns"},
    {{UnitOf::time, "seconds", 1}, "s sec secs second seconds"},
    {{UnitOf::time, "milliseconds", 1e3}, "ms msec millis millisecond milliseconds мс \xEC\xF1"},
    {{UnitOf::time, "microseconds", 1e6}, "us usec micros microsecond microseconds µs μs \xB5s"},
    {{UnitOf::time, "nanoseconds", 1e9}, "ns nsec nanos nanosecond nanoseconds"},
    {{UnitOf::time, "minutes", 1.0 / 60}, "min minutes"},
    {{UnitOf::length, "metres", 1}, "m"},
    {{UnitOf::length, "centimetres", 100}, "cm"},
    {{UnitOf::length, "millimetres", 1000}, "mm"},
    {{UnitOf::length, "inches", 1 / 0.0254}, "inch inches"},
    {{UnitOf::length, "pixels", 0}, "px pixel pixels"},
}};

/// Signs, digits and a capital after a small letter all part them.
std::vector<std::string> header_words(const std::string& header) {
  std::vector<std::string> words;
  unsigned char before = ' ';
  for (const unsigned char c : header) {
    const auto is_letter = [](unsigned char one) { return one >= 0x80 || std::isalpha(one) != 0; };
    const bool hump = std::isupper(c) != 0 && std::islower(before) != 0 && words.back().size() > 1;
    if (is_letter(c) && (hump || !is_letter(before))) words.emplace_back();
    if (is_letter(c)) words.back() += static_cast<char>(std::tolower(c));
    before = c;
  }
  return words;
}

bool is_among(const std::string& word, std::string_view words) {
  return fmt::format(" {} ", words).find(fmt::format(" {} ", word)) != std::string::npos;
}

std::optional<ColumnUnit> unit_called(const std::string& word) {
  for (const auto& [unit, words] : column_units) {
    if (is_among(word, words)) return unit;
  }
  return std::nullopt;
}

bool has_word(const std::string& header, std::string_view words) {
  return std::ranges::any_of(header_words(header),
                             [&](const std::string& word) { return is_among(folded(word), words); });
}

}  // namespace

std::optional<ColumnUnit> unit_in(const std::string& header) {
  // In brackets, a unit may be followed by more words, as in "Time (ms) Run 1".
  for (std::size_t open = 0; (open = header.find_first_of("([", open)) != std::string::npos; ++open) {
    const std::vector<std::string> words =
        header_words(header.substr(open, header.find_first_of(")]", open) - open));
    // Outside brackets, "in" is only a word.
    const auto unit = words.empty() ? std::nullopt : unit_called(words[0] == "in" ? "inch" : words[0]);
    // A rate has the unit of its angle.
    if (unit && (words.size() == 1 ||
                 (unit->of == UnitOf::angle && words.size() == 2 && is_among(words[1], "s sec"))))
      return unit;
  }
  const std::vector<std::string> words = header_words(header);
  if (words.empty()) return std::nullopt;
  return header.ends_with("°") ? degrees_unit() : unit_called(words.back());
}

ColumnUnit degrees_unit() { return column_units[0].unit; }

bool names_time(const std::string& header) {
  return has_word(
      header,
      "t time times timestamp elapsed seconds millis micros zeit temps tiempo tempo tijd tid czas "
      "время 時間 时间 時刻");
}

bool names_count(const std::string& header) {
  return !names_time(header) &&
         has_word(header, "frame frames index idx row sample step unnamed n nr no id bild");
}

}  // namespace pendula
