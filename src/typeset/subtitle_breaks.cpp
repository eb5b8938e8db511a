#include "typeset/subtitle_breaks.hpp"

#include <glib.h>

#include <algorithm>
#include <cmath>
#include <string_view>

#include "base/text.hpp"
#include "typeset/characters.hpp"

namespace pendula {
namespace {

/// In Latin letters, as broadcasters have it.
constexpr int longest_subtitle_line = 42;

int columns_of(const std::string& text) {
  int columns = 0;
  for (const char32_t character : code_points(text))
    columns += g_unichar_iszerowidth(character) != FALSE ? 0 : g_unichar_iswide(character) != FALSE ? 2 : 1;
  return columns;
}

/// How much a break after this piece disturbs a reader.
double cost_of_break(const std::string& piece) {
  std::u32string letters = code_points(trimmed(piece));
  letters.erase(letters.find_last_not_of(U"\"'”’»)」』") + 1);
  const char32_t last = letters.empty() ? U' ' : letters.back();
  if (std::u32string_view(U".!?…。！？").find(last) != std::u32string_view::npos) return 0;
  if (std::u32string_view(U",;:–—、，；：").find(last) != std::u32string_view::npos) return 8;
  return last == U'-' || (letters.size() <= 3 && g_unichar_iswide(last) == FALSE) ? 34 : 20;
}

class SubtitleBreaker {
 public:
  explicit SubtitleBreaker(const std::string& text) : pieces_(unbreakable_parts(text)) {
    for (const std::string& piece : pieces_) costs_.push_back(cost_of_break(piece));
  }

  [[nodiscard]] std::vector<std::string> best() const {
    // For the pieces from each on: the least cost, and the first subtitle of the way that has it.
    std::vector<Subtitle> ways(pieces_.size() + 1);
    for (std::size_t first = pieces_.size(); first-- > 0;) {
      ways[first].cost = INFINITY;
      for (std::size_t end = first + 1; end <= pieces_.size(); ++end) {
        Subtitle own = subtitle_of(first, end);
        if (std::isinf(own.cost)) break;
        own.cost += ways[end].cost + (end < pieces_.size() ? costs_[end - 1] : 0);
        if (own.cost < ways[first].cost) ways[first] = own;
      }
    }
    std::vector<std::string> texts;
    for (std::size_t first = 0; first < pieces_.size(); first = ways[first].end)
      texts.push_back(ways[first].text);
    return texts;
  }

 private:
  struct Subtitle {
    double cost = 0;
    std::size_t end = 0;
    std::string text;
  };

  [[nodiscard]] std::string joined(std::size_t first, std::size_t end) const {
    std::string text;
    for (std::size_t i = first; i < end; ++i) text += pieces_[i];
    return trimmed(text);
  }

  [[nodiscard]] Subtitle subtitle_of(std::size_t first, std::size_t end) const {
    const std::string whole = joined(first, end);
    // One of a few words would flash by, and two sentences are better apart.
    const double own = 4 + std::max(20 - columns_of(whole), 0) +
                       6 * static_cast<double>(std::count(&costs_[first], &costs_[end - 1], 0.0));
    if (columns_of(whole) <= longest_subtitle_line || end == first + 1) return {own, end, whole};
    Subtitle best{INFINITY};
    for (std::size_t cut = first + 1; cut < end; ++cut) {
      const std::string upper = joined(first, cut);
      const std::string lower = joined(cut, end);
      const double cost =
          own + 0.35 * costs_[cut - 1] + 0.15 * std::abs(columns_of(upper) - columns_of(lower));
      if (std::max(columns_of(upper), columns_of(lower)) <= longest_subtitle_line && cost < best.cost)
        best = {cost, end, std::string(upper).append("\n").append(lower)};
    }
    return best;
  }

  std::vector<std::string> pieces_;
  std::vector<double> costs_;
};

}  // namespace

std::vector<std::string> broken_into_subtitles(const std::string& text) {
  return SubtitleBreaker(text).best();
}

}  // namespace pendula
