#include "raster/light/glow.hpp"
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <functional>
#include <numeric>
#include <optional>
#include <utility>
#include "pixels/vectorized.hpp"

namespace pendula {

namespace {

/// A halo is the sum of three Gaussians, which together fall off as light that is scattered in a lens does.
struct Lobe {
  /// In thousandths of the frame's shorter side.
  double deviation;
  float weight;
};
constexpr std::array<Lobe, 3> lobes{{{4.6, 0.42F}, {13, 0.42F}, {32, 0.34F}}};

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
template <class Value, class ValueAt>
void Glow::gather(int tile, Radiance light, const ValueAt& value_at) {
  const Rect nodes = nodes_of(tile);
  const float step = 1.0F / static_cast<float>(cell_);
  const auto share_at = [&](int place) { return (static_cast<float>(place) + 0.5F) * step; };
  light *= step * step * full_light / 255;
  // Down the columns first, since all of a row can then be done at once.
  std::array<Value, tile_side> below{};
  for (int row = 0; row <= cells_in_tile(); ++row) {
    std::array<Value, tile_side> above = std::exchange(below, {});
    for (int y = 0; y < cell_ && row < cells_in_tile(); ++y) {
      for (int x = 0; x < tile_side; ++x) {
        const Value value = value_at((row * cell_ + y) * tile_side + x);
        above[x] += (1 - share_at(y)) * value;
        below[x] += share_at(y) * value;
      }
    }
    Radiance* node = fields_[0].at(nodes.left, nodes.top + row);
    Value right{};
    for (int first = 0; first < tile_side; first += cell_) {
      Value left = std::exchange(right, Value{});
      for (int x = 0; x < cell_; ++x) {
        left += (1 - share_at(x)) * above[first + x];
        right += share_at(x) * above[first + x];
      }
      *node++ += light * left;
    }
    *node += light * right;
  }
}

void Glow::spread() {
  Box lit;
  for (const Source& source : sources_) lit.include(nodes_of(source.tile).box());
  fields_[0].reset(Rect::touched(lit, {size_.width + 2 * tile_side, size_.height + 2 * tile_side}));
  if (sources_.empty()) return;
  vectorized([&] {
    for (const auto& [tile, coverage, pixels, light] : sources_) {
      if (pixels == nullptr) {
        gather<float>(tile, light, [own = coverage](int i) { return static_cast<float>(own[i]); });
      } else {
        gather<Radiance>(tile, light,
                         [own = pixels](int i) { return own[i] != 0 ? radiance_of(own[i]) : Radiance{}; });
      }
    }
  });

  double variance = 0;
  for (std::size_t i = 0; i < lobes.size(); ++i) {
    if (i > 0) fields_[i].shrink_from(fields_[i - 1]);
    const double deviation = lobes[i].deviation * thousandth_of(size_);
    fields_[i].blur(std::max(std::sqrt(deviation * deviation - variance) / (cell_ << i), 0.2), spare_);
    variance = deviation * deviation;
  }
  fields_.back().scale(lobes.back().weight);
  for (std::size_t i = lobes.size() - 1; i-- > 0;)
    fields_[i].add_coarser(lobes[i].weight, fields_[i + 1], i == 0 ? cells_in_tile() : 0, spare_);

  const Rect& all = fields_[0].nodes();
  levels_.resize(all.size().area());
  vectorized([from = reinterpret_cast<const float*>(fields_[0].at(all.left, all.top)),
              to = reinterpret_cast<std::uint16_t*>(levels_.data()), count = 4 * levels_.size()] {
    // The faintest fringe is taken off, since it cannot be seen and would double the tiles that change.
    for (std::size_t i = 0; i < count; ++i)
      to[i] = static_cast<std::uint16_t>(std::min(std::max(static_cast<int>(from[i]) - 10, 0), full_light));
  });
}

int Glow::light_on(int tile, TileLight& light) const {
  const Rect own = nodes_of(tile);
  const Rect& all = fields_[0].nodes();
  // The field's rim is dark.
  if (own.left < all.left || own.right > all.right || own.top < all.top || own.bottom > all.bottom) return 0;
  int count = 0;
  std::uint64_t any = 0;
  const std::size_t across = own.size().width;
  for (int y = own.top; y < own.bottom; ++y) {
    const LightLevels* row =
        &levels_[static_cast<std::size_t>(y - all.top) * all.size().width + (own.left - all.left)];
    for (std::size_t x = 0; x < across; ++x) any |= std::bit_cast<std::uint64_t>(light[count++] = row[x]);
  }
  return any != 0 ? count : 0;
}

std::uint64_t Glow::hash_of(int tile) const {
  TileLight light;
  const int count = light_on(tile, light);
  return count > 0 ? hash_of_bytes(light.data(), count * sizeof light[0]) : 0;
}

void Glow::add_to(Tile& tile) const {
  TileLight light;
  if (light_on(tile.top / tile_side * tiles_across(size_.width) + tile.left / tile_side, light) > 0)
    shine(light, cell_, tile);
}

}  // namespace pendula
