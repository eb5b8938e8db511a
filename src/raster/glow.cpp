#include "raster/glow.hpp"
#include <algorithm>
#include <bit>
#include <cmath>
#include "base/dither.hpp"

namespace pendula {

namespace {

using Levels [[gnu::vector_size(16)]] = std::int32_t;

/// A halo is the sum of three Gaussians, which together fall off as light that is scattered in a lens does.
struct Lobe {
  /// In thousandths of the frame's shorter side.
  double deviation;
  float weight;
};
constexpr std::array<Lobe, 3> lobes{{{4.6, 0.42F}, {13, 0.42F}, {32, 0.34F}}};

/// White, in the whole numbers in which light is added. Near black, a level of sRGB is five of them.
constexpr int full_light = 16383;

struct LightTables {
  /// For an amount of light, its level of sRGB in 256ths.
  std::array<std::uint16_t, std::size_t{2} * full_light + 1> encoded{};
  /// For a level, its light, and what rounding that has lost. So a pixel that gets no light stays as it is.
  std::array<std::array<int, 2>, 256> decoded{};
  std::array<std::uint8_t, tile_area> thresholds{};

  LightTables() {
    for (std::size_t i = 0; i < encoded.size(); ++i)
      encoded[i] = static_cast<std::uint16_t>(
          std::lround(255 * 256 * to_srgb(std::min(static_cast<double>(i) / full_light, 1.0))));
    for (int level = 0; level < 256; ++level) {
      const auto light = static_cast<int>(std::lround(full_light * to_linear(level / 255.0)));
      decoded[level] = {light, 256 * level - encoded[light]};
    }
    for (int i = 0; i < tile_area; ++i) thresholds[i] = dither_at(i % tile_side, i / tile_side);
  }
};

/// From 0 to 255. The square of an sRGB value stands for its light, which is then multiplied by alpha.
Radiance radiance_of(Pixel pixel) {
  const auto channel = [&](unsigned shift) { return static_cast<float>(pixel >> shift & 255U); };
  const Radiance color{channel(16), channel(8), channel(0), 0};
  return color * color * (1 / channel(24));
}

double thousandth_of(Size size) { return std::min(size.width, size.height) / 1000.0; }

}  // namespace

Glow::Glow(Size size)
    : size_(size),
      cell_(static_cast<int>(std::bit_floor(static_cast<unsigned>(
          std::clamp<double>(lobes[0].deviation * thousandth_of(size), 1, tile_side))))) {}

void Glow::add(const Patch<std::uint8_t>& coverage, Pixel color, double strength) {
  sources_.push_back({coverage.tile, coverage.values.data(), nullptr,
                      radiance_of(color) * static_cast<float>(strength / 255)});
}

void Glow::add(const Patch<Pixel>& pixels, double strength) {
  sources_.push_back({pixels.tile, nullptr, pixels.values.data(), Radiance{} + static_cast<float>(strength)});
}

Rect Glow::nodes_of(int tile) const {
  const int left = tile % tiles_across(size_.width) * cells_in_tile();
  const int top = tile / tiles_across(size_.width) * cells_in_tile();
  return {left, top, left + cells_in_tile() + 1, top + cells_in_tile() + 1};
}

// Each pixel shares its light among the four nodes round it, so that a halo moves smoothly with its source.
void Glow::gather(const Source& source) {
  const Rect nodes = nodes_of(source.tile);
  const int shift = std::countr_zero(static_cast<unsigned>(cell_));
  const float step = 1.0F / static_cast<float>(cell_);
  const auto share_at = [&](int place) { return (static_cast<float>(place & (cell_ - 1)) + 0.5F) * step; };
  const Radiance light = source.light * (step * step * full_light / 255);
  for (int y = 0; y < tile_side; ++y) {
    Radiance* above = fields_[0].at(nodes.left, nodes.top + (y >> shift));
    Radiance* below = fields_[0].at(nodes.left, nodes.top + (y >> shift) + 1);
    for (int cell = 0; cell < cells_in_tile(); ++cell) {
      Radiance sum{};
      Radiance right{};
      bool lit = false;
      for (int i = y * tile_side + (cell << shift), end = i + cell_; i < end; ++i) {
        if ((source.pixels != nullptr ? source.pixels[i] : source.coverage[i]) == 0) continue;
        const Radiance own = source.pixels != nullptr ? light * radiance_of(source.pixels[i])
                                                      : light * static_cast<float>(source.coverage[i]);
        sum += own;
        right += share_at(i) * own;
        lit = true;
      }
      if (!lit) continue;
      above[cell] += (1 - share_at(y)) * (sum - right);
      above[cell + 1] += (1 - share_at(y)) * right;
      below[cell] += share_at(y) * (sum - right);
      below[cell + 1] += share_at(y) * right;
    }
  }
}

void Glow::spread() {
  Box lit;
  for (const Source& source : sources_) lit.include(nodes_of(source.tile).box());
  fields_[0].reset(Rect::touched(lit, {size_.width + 2 * tile_side, size_.height + 2 * tile_side}));
  if (sources_.empty()) return;
  for (const Source& source : sources_) gather(source);
  sources_.clear();

  double variance = 0;
  for (std::size_t i = 0; i < lobes.size(); ++i) {
    if (i > 0) fields_[i].shrink_from(fields_[i - 1]);
    const double deviation = lobes[i].deviation * thousandth_of(size_);
    fields_[i].blur(std::max(std::sqrt(deviation * deviation - variance) / (cell_ << i), 0.2), spare_);
    variance = deviation * deviation;
  }
  fields_.back().scale(lobes.back().weight);
  for (std::size_t i = lobes.size() - 1; i-- > 0;)
    fields_[i].add_coarser(lobes[i].weight, fields_[i + 1], spare_);
}

int Glow::light_on(int tile, TileLight& light) const {
  const Rect own = nodes_of(tile);
  const Rect& all = fields_[0].nodes();
  if (own.box().within(all.box()).empty()) return 0;
  int count = 0;
  Levels any{};
  for (int y = own.top; y < own.bottom; ++y) {
    for (int x = own.left; x < own.right; ++x) {
      const bool inside = x >= all.left && x < all.right && y >= all.top && y < all.bottom;
      // The faintest fringe is taken off, since it cannot be seen and would double the tiles that change.
      const Radiance value = (inside ? *fields_[0].at(x, y) : Radiance{}) - 4;
      const Levels whole = __builtin_convertvector(value < 0            ? 0
                                                   : value > full_light ? full_light
                                                                        : value,
                                                   Levels);
      any |= whole;
      light[count++] = __builtin_convertvector(whole, Radiance);
    }
  }
  return (any[0] | any[1] | any[2]) != 0 ? count : 0;
}

std::uint64_t Glow::hash_of(int tile) const {
  TileLight light;
  const int count = light_on(tile, light);
  return count > 0 ? hash_of_bytes(light.data(), count * sizeof light[0]) : 0;
}

void Glow::shine_on(Tile& tile) const {
  TileLight light;
  if (light_on(tile.top / tile_side * tiles_across(size_.width) + tile.left / tile_side, light) == 0) return;
  static const LightTables tables;
  const int across = cells_in_tile() + 1;
  const float step = 1.0F / static_cast<float>(cell_);
  for (int y = 0, i = 0; y < tile_side; ++y) {
    const Radiance* above = &light[static_cast<std::size_t>(y / cell_) * across];
    const float down = (static_cast<float>(y % cell_) + 0.5F) * step;
    const auto node = [&](int x) { return above[x] + down * (above[x + across] - above[x]); };
    for (int cell = 0; cell + 1 < across; ++cell) {
      const Radiance slope = step * (node(cell + 1) - node(cell));
      Radiance here = node(cell) + slope / 2;
      for (const int end = i + cell_; i < end; ++i, here += slope) {
        const Levels added = __builtin_convertvector(here, Levels);
        const Pixel pixel = tile.pixels[i];
        const auto channel = [&](unsigned shift, int more) {
          const auto [own, lost] = tables.decoded[pixel >> shift & 255U];
          return static_cast<Pixel>(
              std::min((tables.encoded[own + more] + lost + tables.thresholds[i]) >> 8, 255));
        };
        const Pixel red = channel(16, added[0]);
        const Pixel green = channel(8, added[1]);
        const Pixel blue = channel(0, added[2]);
        // On a clear background, light needs as much alpha as its brightest channel.
        tile.pixels[i] = std::max(std::max(pixel >> 24U, red), std::max(green, blue)) << 24U | red << 16U |
                         green << 8U | blue;
      }
    }
  }
}

}  // namespace pendula
