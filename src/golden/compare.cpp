#include "golden/compare.hpp"

#include <array>
#include <bitset>
#include <cstdlib>

namespace pendula {
namespace {

constexpr Pixel changed_color = 0xFFFF30C0;
constexpr Pixel forgiven_color = 0xFF2858D0;
constexpr std::array shifts{0U, 8U, 16U, 24U};

int level(Pixel pixel, unsigned shift) { return static_cast<int>(pixel >> shift & 255U); }

int distance(Pixel a, Pixel b) {
  int largest = 0;
  for (const unsigned shift : shifts)
    largest = std::max(largest, std::abs(level(a, shift) - level(b, shift)));
  return largest;
}

/// How much a pixel differs from the four beside it. Only an edge has anti-aliasing.
int contrast(const Image& image, int x, int y) {
  const Pixel own = image.row(y)[x];
  return std::max({distance(own, image.row(y)[std::max(x - 1, 0)]),
                   distance(own, image.row(y)[std::min(x + 1, image.size.width - 1)]),
                   distance(own, image.row(std::max(y - 1, 0))[x]),
                   distance(own, image.row(std::min(y + 1, image.size.height - 1))[x])});
}

/// The levels that anti-aliasing can explain at an edge. A hairline is faint all through, but it is as wrong
/// as any edge: by up to one of the 15 rows in which Cairo samples a pixel.
int allowance(int edge) { return std::max(edge / 4, std::min(edge / 2, 17)); }

bool on_straight_edge(const Image& image, int x, int y) {
  const auto same = [&](int other_x, int other_y) {
    return image.row(
               std::clamp(other_y, 0, image.size.height - 1))[std::clamp(other_x, 0, image.size.width - 1)] ==
           image.row(y)[x];
  };
  return (same(x - 1, y) || same(x + 1, y)) != (same(x, y - 1) || same(x, y + 1));
}

constexpr int window = 32;

/// A thin line is all edge, so a change of its colour or opacity hides in the allowance for edges. But
/// anti-aliasing errs both ways, except along an upright or level edge, and such a change errs only one way.
bool leans(const Image& expected, const Image& actual, int left, int top, int tolerance) {
  for (const unsigned shift : shifts) {
    std::array<int, 2> counts{};
    std::array<int, 2> largest{};
    std::array<std::bitset<window>, 2> rows;
    std::array<std::bitset<window>, 2> columns;
    for (int y = top; y < std::min(top + window, expected.size.height); ++y) {
      for (int x = left; x < std::min(left + window, expected.size.width); ++x) {
        const int change = level(actual.row(y)[x], shift) - level(expected.row(y)[x], shift);
        if (change == 0 || on_straight_edge(expected, x, y)) continue;
        const std::size_t way = change > 0 ? 1 : 0;
        ++counts[way];
        largest[way] = std::max(largest[way], std::abs(change));
        rows[way].set(y - top);
        columns[way].set(x - left);
      }
    }
    const std::size_t way = counts[1] > counts[0] ? 1 : 0;
    if (counts[way] >= 32 && counts[1 - way] * 32 <= counts[way] && largest[way] > tolerance &&
        rows[way].count() >= 10 && columns[way].count() >= 10)
      return true;
  }
  return false;
}

}  // namespace

Comparison compare(const Image& expected, const Image& actual, int tolerance) {
  Comparison result;
  if (expected == actual) return result;
  result.difference = Image(expected.size);
  for (int top = 0; top < expected.size.height; top += window) {
    for (int left = 0; left < expected.size.width; left += window) {
      const bool strict = tolerance == 0 || leans(expected, actual, left, top, tolerance);
      for (int y = top; y < std::min(top + window, expected.size.height); ++y) {
        for (int x = left; x < std::min(left + window, expected.size.width); ++x) {
          const int change = distance(expected.row(y)[x], actual.row(y)[x]);
          Pixel& shown = result.difference.row(y)[x];
          if (change == 0) {
            shown = scaled(expected.row(y)[x], 48) | 0xFF000000;
          } else if (change <= tolerance + (strict ? 0
                                                   : allowance(std::min(contrast(expected, x, y),
                                                                        contrast(actual, x, y))))) {
            shown = forgiven_color;
          } else {
            shown = changed_color;
            Region& region = result.region;
            region = result.changed++ == 0
                         ? Region{x, y, x + 1, y + 1}
                         : Region{std::min(region.left, x), std::min(region.top, y),
                                  std::max(region.right, x + 1), std::max(region.bottom, y + 1)};
            result.largest = std::max(result.largest, change);
          }
        }
      }
    }
  }
  return result;
}

Comparison compare(const Image& expected, Image actual, int tolerance, const std::vector<Region>& masks) {
  for (const Region& mask : masks) {
    const int left = std::clamp(mask.left, 0, actual.size.width);
    const int right = std::clamp(mask.right, left, actual.size.width);
    for (int y = std::max(mask.top, 0); y < std::min(mask.bottom, actual.size.height); ++y)
      std::copy(expected.row(y) + left, expected.row(y) + right, actual.row(y) + left);
  }
  return compare(expected, actual, tolerance);
}

}  // namespace pendula
