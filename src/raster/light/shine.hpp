#pragma once

#include <array>
#include <cstdint>

#include "pixels/damage.hpp"

namespace pendula {

/// White, in the whole numbers in which light is added. Near black, a level of sRGB is five of them.
constexpr int full_light = 16383;

/// Red, green, blue and a spare.
using LightLevels = std::array<std::uint16_t, 4>;
/// The light at the nodes on a tile and its edges, row by row.
using TileLight = std::array<LightLevels, std::size_t{tile_side + 1} * (tile_side + 1)>;

/// Adds light to a tile's pixels, with dither. The nodes are `cell` pixels apart, which is a power of two.
void shine(const TileLight& light, int cell, Tile& tile);

}  // namespace pendula
