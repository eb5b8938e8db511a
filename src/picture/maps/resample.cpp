#include "picture/maps/resample.hpp"
#include <algorithm>
#include <cmath>
#include <utility>
#include "scene/timeline.hpp"

namespace pendula {

namespace {

/// How the pixels along one side are made from cells. Weights are in 256ths.
struct Taps {
  /// For each pixel.
  int count = 0;
  std::vector<int> cells;
  std::vector<std::uint16_t> weights;
  std::vector<std::uint32_t> presence;

  /// The cells lie from `low` to `high`, in pixels.
  Taps(int pixels, int cell_count, double low, double high, CellFilter filter) {
    // A pixel takes the mean of the cells under two boxes, one slid along the other.
    const double pixel = cell_count / (high - low);
    const double wide = filter.squares ? pixel : std::max(pixel, 1.0);
    const double narrow = wide * std::max(filter.softness, 1e-3);
    const auto share_before = [&](double x) {
      const auto ramp = [](double past) { return past > 0 ? past * past / 2 : 0; };
      x = std::min(x, wide + narrow);
      return (ramp(x) - ramp(x - narrow) - ramp(x - wide) + ramp(x - wide - narrow)) / (wide * narrow);
    };
    const auto feather = [&](double inside, double gap) {
      return gap > 0 ? smoothstep(inside / std::min(gap, pixels / 12.0)) : 1;
    };
    count = static_cast<int>(std::ceil(std::min(wide + narrow, 256.0))) + 1;
    for (int i = 0; i < pixels; ++i) {
      const double start = std::clamp((i + 0.5 - low) * pixel, 0.0, 1.0 * cell_count) - (wide + narrow) / 2;
      const double first = std::floor(start);
      for (int tap = 0, given = 0; tap < count; ++tap) {
        const int so_far = tap + 1 == count
                               ? 256
                               : static_cast<int>(std::lround(256 * share_before(first + tap + 1 - start)));
        cells.push_back(static_cast<int>(std::clamp(first + tap, 0.0, cell_count - 1.0)));
        weights.push_back(static_cast<std::uint16_t>(so_far - std::exchange(given, so_far)));
      }
      presence.push_back(static_cast<std::uint32_t>(
          std::lround(256 * feather(i + 0.5 - low, low) * feather(high - i - 0.5, pixels - high))));
    }
  }
};

// A pixel's four channels are worked on at once, in the 16-bit quarters of one number.
constexpr std::uint64_t low_bytes = 0x00FF00FF00FF00FF;

constexpr std::uint64_t spread_out(Pixel pixel) { return (pixel | std::uint64_t{pixel} << 24U) & low_bytes; }
constexpr Pixel gathered(std::uint64_t wide) { return static_cast<Pixel>(wide | wide >> 24U); }
constexpr std::uint64_t over_256(std::uint64_t sum) { return (sum + 0x0080008000800080) >> 8U & low_bytes; }

void lay_row(const CellLayer& layer, const Taps& across, const Taps& down, int y,
             std::vector<std::uint64_t>& column_sums, Pixel* row) {
  const auto presence = static_cast<std::uint32_t>(std::lround(layer.weight * down.presence[y]));
  if (presence == 0) return;
  column_sums.assign(layer.cells->size.width, 0);
  for (int tap = y * down.count; tap < (y + 1) * down.count; ++tap) {
    const Pixel* cells = layer.cells->row(down.cells[tap]);
    const std::uint64_t weight = down.weights[tap];
    for (std::size_t x = 0; weight > 0 && x < column_sums.size(); ++x)
      column_sums[x] += weight * spread_out(cells[x]);
  }
  for (std::uint64_t& sum : column_sums) sum = over_256(sum);
  const std::size_t count = across.count;
  for (std::size_t x = 0; x < across.presence.size(); ++x) {
    const std::uint64_t share = presence * across.presence[x] >> 8U;
    if (share == 0) continue;
    std::uint64_t sum = 0;
    for (std::size_t tap = x * count; tap < (x + 1) * count; ++tap)
      sum += across.weights[tap] * column_sums[across.cells[tap]];
    row[x] = gathered(over_256(share * over_256(sum) + (256 - share) * spread_out(row[x])));
  }
}

}  // namespace

Image resampled(const std::vector<CellLayer>& layers, Size size, CellFilter filter, const Context& context) {
  std::vector<std::pair<Taps, Taps>> taps;
  taps.reserve(layers.size());
  for (const auto& [cells, box, weight] : layers)
    taps.emplace_back(Taps(size.width, cells->size.width, box.left, box.right, filter),
                      Taps(size.height, cells->size.height, box.top, box.bottom, filter));
  // Rounding may leave the first a hair short of an edge.
  std::ranges::fill(taps[0].first.presence, 256);
  std::ranges::fill(taps[0].second.presence, 256);
  Image picture(size);
  constexpr int rows_at_once = 32;
  context.for_each((size.height + rows_at_once - 1) / rows_at_once, [&](std::size_t band) {
    std::vector<std::uint64_t> column_sums;
    const int top = static_cast<int>(band) * rows_at_once;
    for (int y = top; y < std::min(top + rows_at_once, size.height); ++y) {
      for (std::size_t i = 0; i < layers.size(); ++i)
        lay_row(layers[i], taps[i].first, taps[i].second, y, column_sums, picture.row(y));
    }
  });
  return picture;
}

}  // namespace pendula
