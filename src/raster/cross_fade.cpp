#include "raster/cross_fade.hpp"

#include <set>

namespace pendula {

Damage cross_fade(const Image& below, const Image& top, const Damage& damage, double share) {
  std::set<std::pair<int, int>> damaged;
  for (const Tile& tile : damage) damaged.emplace(tile.left, tile.top);
  const std::uint32_t level = to_level(share);
  Damage blended;
  for (int y = 0; y < top.size.height; y += tile_side) {
    for (int x = 0; x < top.size.width; x += tile_side) {
      Tile tile = tile_of(top, x, y);
      const Tile under = tile_of(below, x, y);
      if (tile.pixels == under.pixels && !damaged.contains({x, y})) continue;
      for (int i = 0; i < tile_area; ++i) {
        // What the two have in common stays exactly as it is.
        if (tile.pixels[i] != under.pixels[i])
          tile.pixels[i] = scaled(tile.pixels[i], level) + scaled(under.pixels[i], 255 - level);
      }
      blended.push_back(tile);
    }
  }
  return blended;
}

}  // namespace pendula
