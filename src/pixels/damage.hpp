#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "pixels/image.hpp"

namespace pendula {

/// Frames are drawn, compared and converted in squares of this side, which is H.264's macroblock.
constexpr int tile_side = 16;
constexpr int tile_area = tile_side * tile_side;

constexpr int tiles_across(int pixels) { return (pixels + tile_side - 1) / tile_side; }

struct Tile {
  int left = 0;
  int top = 0;
  /// Row by row. What lies past the frame's edge has no meaning.
  std::array<Pixel, tile_area> pixels;

  /// It leaves the pixels unset, since clearing every tile of every frame would take long.
  Tile() {}  // NOLINT(modernize-use-equals-default)
  Tile(int its_left, int its_top) : left(its_left), top(its_top), pixels() {}

  /// How much of the tile lies in a frame of `size`.
  [[nodiscard]] Size extent(Size size) const {
    return {std::min(tile_side, size.width - left), std::min(tile_side, size.height - top)};
  }
  [[nodiscard]] Pixel* row(int y) { return &pixels[static_cast<std::size_t>(y) * tile_side]; }
  [[nodiscard]] const Pixel* row(int y) const { return &pixels[static_cast<std::size_t>(y) * tile_side]; }
};

/// The tiles in which a frame may differ from the one before it, with their new pixels.
using Damage = std::vector<Tile>;

/// The tile of an image with this corner.
inline Tile tile_of(const Image& image, int left, int top) {
  Tile tile{left, top};
  const Size extent = tile.extent(image.size);
  for (int y = 0; y < extent.height; ++y) std::copy_n(image.row(top + y) + left, extent.width, tile.row(y));
  return tile;
}

inline void repair(Image& image, const Damage& damage) {
  for (const Tile& tile : damage) {
    const Size extent = tile.extent(image.size);
    for (int y = 0; y < extent.height; ++y) {
      std::copy_n(tile.row(y), extent.width, image.row(tile.top + y) + tile.left);
    }
  }
}

}  // namespace pendula
