#pragma once

#include <map>
#include "raster/patch.hpp"
#include "shapes/display_list.hpp"

namespace pendula {

/// The pixels of a ribbon that has its own colours, by tile.
using RibbonTiles = std::map<int, Patch<Pixel>>;

/// Adds the pieces that end at vertices `first` to `end`, the latter excluded, over those before them. A tile
/// that is new to `tiles` starts as it is in `under`.
void draw_colored(const Ribbon& ribbon, std::size_t first, std::size_t end, const Box& clip, Size size,
                  RibbonTiles& tiles, const RibbonTiles& under = {});

}  // namespace pendula
