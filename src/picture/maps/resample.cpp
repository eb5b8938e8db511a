#include "picture/maps/resample.hpp"
#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <utility>
#include "pixels/vectorized.hpp"
#include "scene/timeline.hpp"

namespace pendula {

namespace {

/// How the pixels along one side are made from cells. Weights are in 256ths.
struct Taps {
  /// For each pixel.
  int count = 0;
  /// The first cell of each pixel, from which the rest follow. They may be up to `count` past either edge.
  std::vector<int> firsts;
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
      return gap > 0 ? smoothstep(inside / std::min(4 * gap, pixels / 2.0)) : 1;
    };
    count = static_cast<int>(std::ceil(std::min(wide + narrow, 256.0))) + 1;
    for (int i = 0; i < pixels; ++i) {
      const double start = std::clamp((i + 0.5 - low) * pixel, 0.0, 1.0 * cell_count) - (wide + narrow) / 2;
      const double first = std::floor(start);
      firsts.push_back(static_cast<int>(std::max<double>(first, -count)));
      for (int tap = 0, given = 0; tap < count; ++tap) {
        const int so_far = tap + 1 == count
                               ? 256
                               : static_cast<int>(std::lround(256 * share_before(first + tap + 1 - start)));
        weights.push_back(static_cast<std::uint16_t>(so_far - std::exchange(given, so_far)));
      }
      presence.push_back(static_cast<std::uint32_t>(
          std::lround(256 * feather(i + 0.5 - low, low) * feather(high - i - 0.5, pixels - high))));
    }
  }
};

/// Sums of levels times weights, one for each byte of a row of pixels.
using Sums = std::vector<std::uint16_t>;

constexpr std::uint16_t over_256(unsigned sum) { return static_cast<std::uint16_t>(sum + 128) >> 8U; }

/// The cells under a row of pixels, with copies of the end ones past each edge.
void sum_down(const Image& cells, const Taps& across, const Taps& down, int y, Sums& sums) {
  const int width = cells.size.width;
  const int first = 4 * std::clamp(across.firsts.front(), 0, width - 1);
  const int end = 4 * std::clamp(across.firsts.back() + across.count, 1, width);
  sums.assign(std::size_t{4} * (width + 2 * across.count), 0);
  std::uint16_t* __restrict own = &sums[std::size_t{4} * across.count];
  for (int tap = 0; tap < down.count; ++tap) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(
        cells.row(std::clamp(down.firsts[y] + tap, 0, cells.size.height - 1)));
    const std::uint16_t weight = down.weights[y * down.count + tap];
    for (int i = first; weight > 0 && i < end; ++i) own[i] += weight * bytes[i];
  }
  for (int i = first; i < end; ++i) own[i] = over_256(own[i]);
  for (int i = 0; i < 4 * across.count; ++i) {
    sums[i] = own[i % 4];
    own[4 * width + i] = own[4 * (width - 1) + i % 4];
  }
}

/// A pixel's four channels are worked on at once, in the quarters of one number.
template <class Count>
void sum_across(const Sums& columns, const Taps& across, Count count, std::size_t first, std::size_t end,
                Sums& sums) {
  const std::uint16_t* from = &columns[std::size_t{4} * count];
  const std::uint16_t* weights = across.weights.data();
  const int* firsts = across.firsts.data();
  std::uint16_t* __restrict to = sums.data();
  for (std::size_t x = first; x < end; ++x) {
    std::uint64_t sum = 0;
    for (int tap = 0; tap < count; ++tap) {
      std::uint64_t cell = 0;
      std::memcpy(&cell, from + std::ptrdiff_t{4} * (firsts[x] + tap), sizeof cell);
      sum += weights[x * count + tap] * cell;
    }
    std::memcpy(to + 4 * x, &sum, sizeof sum);
  }
}

void lay_row(const CellLayer& layer, const Taps& across, const Taps& down, int y, std::array<Sums, 2>& room,
             Pixel* row) {
  const auto presence = static_cast<std::uint32_t>(std::lround(layer.weight * down.presence[y]));
  if (presence == 0) return;
  std::size_t first = 0;
  std::size_t end = across.presence.size();
  while (first < end && across.presence[first] == 0) ++first;
  while (first < end && across.presence[end - 1] == 0) --end;
  sum_down(*layer.cells, across, down, y, room[0]);
  room[1].resize(4 * across.presence.size());
  // The usual counts are written out.
  const auto with = [&](auto count) { sum_across(room[0], across, count, first, end, room[1]); };
  across.count == 3   ? with(std::integral_constant<int, 3>())
  : across.count == 4 ? with(std::integral_constant<int, 4>())
                      : with(across.count);

  auto* __restrict bytes = reinterpret_cast<std::uint8_t*>(row);
  const std::uint16_t* sums = room[1].data();
  const std::uint32_t* shares = across.presence.data();
  for (std::size_t x = first; x < end; ++x) {
    const auto share = static_cast<std::uint16_t>(presence * shares[x] >> 8U);
    for (std::size_t i = 4 * x; i < 4 * x + 4; ++i)
      bytes[i] = static_cast<std::uint8_t>(over_256(share * over_256(sums[i]) + (256 - share) * bytes[i]));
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
    std::array<Sums, 2> room;
    const int top = static_cast<int>(band) * rows_at_once;
    for (int y = top; y < std::min(top + rows_at_once, size.height); ++y) {
      for (std::size_t i = 0; i < layers.size(); ++i)
        vectorized([&] { lay_row(layers[i], taps[i].first, taps[i].second, y, room, picture.row(y)); });
    }
  });
  return picture;
}

}  // namespace pendula
