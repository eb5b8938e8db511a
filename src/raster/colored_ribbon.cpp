#include "raster/colored_ribbon.hpp"
#include <utility>
#include <vector>
#include "raster/ribbon_scan.hpp"

namespace pendula {

namespace {

/// The stronger alpha stays, and the new colour takes as much of that as it has itself.
Pixel laid_over(Pixel color, std::uint32_t level, Pixel old) {
  const std::uint32_t alpha = old >> 24U;
  Pixel sum = scaled(color, level);
  for (unsigned shift = 0; alpha > level && shift < 32; shift += 8)
    sum += ((old >> shift & 255U) * (alpha - level) + alpha / 2) / alpha << shift;
  return sum;
}

}  // namespace

void draw_colored(const Ribbon& ribbon, std::size_t first, std::size_t end, const Box& clip, Size size,
                  RibbonTiles& tiles, const RibbonTiles& under) {
  const Rect visible = Rect::touched(clip, size);
  std::vector<Patch<Pixel>*> touched;
  Patch<Pixel>* patch = nullptr;
  const auto put = [&](int x, int y, unsigned level, double time) {
    if (level == 0 || x < visible.left || x >= visible.right || y < visible.top || y >= visible.bottom)
      return;
    if (const int tile = y / tile_side * tiles_across(size.width) + x / tile_side;
        patch == nullptr || patch->tile != tile) {
      const auto [entry, is_new] = tiles.try_emplace(tile);
      patch = &entry->second;
      if (is_new && under.contains(tile)) *patch = under.at(tile);
      patch->tile = tile;
      if (std::exchange(patch->hash, 0) != 0 || is_new) touched.push_back(patch);
    }
    Pixel& pixel = patch->values[y % tile_side * tile_side + x % tile_side];
    pixel = laid_over(ribbon.colors->at(time, ribbon.now), level, pixel);
  };
  scan_ribbon(
      ribbon, first, end, size, [](const Rect&) {},
      [&](const PixelRun& run) {
        for (int i = 0; i < run.count; ++i) put(run.x + i, run.y, run.levels[i], run.times[i]);
      });
  for (Patch<Pixel>* changed : touched) changed->rehash();
}

}  // namespace pendula
