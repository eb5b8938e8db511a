#include "raster/light/shine.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <optional>

#include "pixels/color.hpp"
#include "pixels/dither.hpp"
#include "pixels/vectorized.hpp"
#include "raster/light/light_field.hpp"

namespace pendula {
namespace {

constexpr int tile_bytes = 4 * tile_area;
constexpr int row_bytes = 4 * tile_side;

struct LightTables {
  /// For an amount of light, its level of sRGB in 256ths.
  std::array<std::uint16_t, std::size_t{2} * full_light + 1> encoded{};
  /// For a level, its light, and what rounding that has lost. So a pixel that gets no light stays as it is.
  std::array<std::array<int, 2>, 256> decoded{};
  /// For each byte of a tile.
  std::array<std::uint8_t, tile_bytes> thresholds{};

  LightTables() {
    for (std::size_t i = 0; i < encoded.size(); ++i)
      encoded[i] = static_cast<std::uint16_t>(
          std::lround(255 * 256 * to_srgb(std::min(static_cast<double>(i) / full_light, 1.0))));
    for (int level = 0; level < 256; ++level) {
      const auto light = static_cast<int>(std::lround(full_light * to_linear(level / 255.0)));
      decoded[level] = {light, 256 * level - encoded[light]};
    }
    for (int i = 0; i < tile_bytes; ++i) thresholds[i] = dither_at(i / 4 % tile_side, i / row_bytes);
  }
};

const LightTables& light_tables() {
  static const LightTables tables;
  return tables;
}

/// The mean of each channel, if none differs by more than a backdrop's dither and slope make it.
std::optional<Radiance> flat_level_of(const Tile& tile) {
  // With this subtracted, each byte of a flat tile is from 0 to 7.
  const Pixel least = tile.pixels[0] - 0x03030303;
  Pixel any = 0;
  Pixel sum_of_blues_and_reds = 0;
  Pixel sum_of_greens = 0;
  for (const Pixel pixel : tile.pixels) {
    any |= pixel - least;
    sum_of_blues_and_reds += pixel & 0xFF00FFU;
    sum_of_greens += pixel >> 8U & 255U;
  }
  if ((any & 0xF8F8F8F8) != 0) return std::nullopt;
  return Radiance{static_cast<float>(sum_of_blues_and_reds >> 16U), static_cast<float>(sum_of_greens),
                  static_cast<float>(sum_of_blues_and_reds & 0xFFFFU), 0} /
         tile_area;
}

// Most of a halo falls on bare background. There, what it adds in sRGB is as smooth as the light, and is
// found only at the nodes.
void shine_on_flat(const TileLight& light, int cell, Radiance level, const LightTables& tables, Tile& tile) {
  const int shift = std::countr_zero(static_cast<unsigned>(cell));
  const int across = (tile_side >> shift) + 1;
  std::array<const std::uint16_t*, 3> curves{};
  for (int channel = 0; channel < 3; ++channel) {
    const auto whole = std::min(static_cast<std::size_t>(level[channel]), std::size_t{254});
    const int step = tables.decoded[whole + 1][0] - tables.decoded[whole][0];
    curves[channel] = &tables.encoded[tables.decoded[whole][0] +
                                      static_cast<int>((level[channel] - static_cast<float>(whole)) *
                                                       static_cast<float>(step))];
  }
  // In 64ths of a level, and in the order of a pixel's bytes.
  using Gain [[gnu::vector_size(8)]] = std::int16_t;
  const auto gain_at = [&](int node) {
    const auto gain = [&](int channel) {
      return static_cast<std::uint64_t>(curves[channel][light[node][channel]] - *curves[channel]) >> 2U;
    };
    return std::bit_cast<Gain>(gain(2) | gain(1) << 16U | gain(0) << 32U);
  };
  std::array<std::array<std::int16_t, row_bytes>, tile_side + 1> gains;
  for (int row = 0; row < across; ++row) {
    Gain right = gain_at(row * across);
    for (int node = 1, i = 0; node < across; ++node) {
      const Gain left = right;
      right = gain_at(row * across + node);
      const Gain slope = (right - left) >> shift;
      Gain here = left + (slope >> 1);
      for (const int end = i + 4 * cell; i < end; i += 4, here += slope)
        std::memcpy(&gains[row][i], &here, sizeof here);
    }
  }
  auto* __restrict bytes = reinterpret_cast<std::uint8_t*>(tile.pixels.data());
  for (int y = 0; y < tile_side; ++y) {
    const auto& above = gains[y >> shift];
    const auto& below = gains[(y >> shift) + 1];
    const auto down = static_cast<std::int16_t>((2 * (y & (cell - 1)) + 1) * 16384 >> shift);
    for (int i = 0, at = y * row_bytes; i < row_bytes; ++i, ++at) {
      const auto rise = static_cast<std::int16_t>(2 * (below[i] - above[i]));
      const auto gain = static_cast<std::int16_t>(above[i] + (rise * down >> 16) + tables.thresholds[at] / 4);
      const auto sum = static_cast<std::int16_t>(bytes[at] + (std::max<std::int16_t>(gain, 0) >> 6));
      bytes[at] = static_cast<std::uint8_t>(std::min<std::int16_t>(sum, 255));
    }
  }
}

void shine_on_each_pixel(const TileLight& light, int cell, const LightTables& tables, Tile& tile) {
  const int shift = std::countr_zero(static_cast<unsigned>(cell));
  const int across = (tile_side >> shift) + 1;
  const float step = 1.0F / static_cast<float>(cell);
  using Wholes [[gnu::vector_size(16)]] = std::int32_t;
  std::array<Radiance, std::tuple_size_v<TileLight>> nodes;
  for (int i = 0; i < across * across; ++i)
    nodes[i] = __builtin_convertvector((Wholes{light[i][2], light[i][1], light[i][0], 0}), Radiance);

  // In the order of the tile's bytes.
  std::array<std::int32_t, tile_bytes> added;
  for (int y = 0, i = 0; y < tile_side; ++y) {
    const Radiance* above = &nodes[static_cast<std::size_t>(y >> shift) * across];
    const float down = (static_cast<float>(y & (cell - 1)) + 0.5F) * step;
    const auto node = [&](int x) { return above[x] + down * (above[x + across] - above[x]); };
    for (int x = 0; x + 1 < across; ++x) {
      const Radiance slope = step * (node(x + 1) - node(x));
      Radiance here = node(x) + slope / 2;
      for (const int end = i + 4 * cell; i < end; i += 4, here += slope) {
        const Wholes whole = __builtin_convertvector(here, Wholes);
        std::memcpy(&added[i], &whole, sizeof whole);
      }
    }
  }
  auto* __restrict bytes = reinterpret_cast<std::uint8_t*>(tile.pixels.data());
  // In 256ths of a level. Only this loop looks into tables, so the others are vectorised.
  for (int pixel = 0; pixel < tile_bytes; pixel += 4) {
    for (int i = pixel; i < pixel + 3; ++i)
      added[i] = tables.encoded[tables.decoded[bytes[i]][0] + added[i]] + tables.decoded[bytes[i]][1];
    added[pixel + 3] = 256 * bytes[pixel + 3];
  }
  for (int i = 0; i < tile_bytes; ++i)
    bytes[i] = static_cast<std::uint8_t>(std::min((added[i] + tables.thresholds[i]) >> 8, 255));
}

}  // namespace

void shine(const TileLight& light, int cell, Tile& tile) {
  vectorized([&, &tables = light_tables()] {
    // With the spacing of most frames as a constant, the loops over nodes are written out.
    const auto with = [&](auto own) {
      const auto level = flat_level_of(tile);
      level ? shine_on_flat(light, own, *level, tables, tile) : shine_on_each_pixel(light, own, tables, tile);
    };
    cell == 4 ? with(std::integral_constant<int, 4>()) : with(cell);
    Pixel common = ~Pixel{};
    for (const Pixel pixel : tile.pixels) common &= pixel;
    if (common >> 24U == 255) return;
    // On a clear background, light needs as much alpha as its brightest channel.
    for (Pixel& pixel : tile.pixels)
      pixel = std::max({pixel >> 24U, pixel >> 16U & 255U, pixel >> 8U & 255U, pixel & 255U}) << 24U |
              (pixel & 0xFFFFFFU);
  });
}

}  // namespace pendula
