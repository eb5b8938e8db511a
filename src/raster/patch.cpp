#include "raster/patch.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace pendula {

std::uint64_t hash_of_bytes(const void* bytes, std::size_t count) { return XXH3_64bits(bytes, count); }

template <class Value>
void Patch<Value>::rehash() {
  hash = hash_of_bytes(values.data(), sizeof values);
}
template struct Patch<std::uint8_t>;
template struct Patch<Pixel>;

Pixels patches_of(const Image& image, const Rect& rect, Size size) {
  Pixels patches;
  patches.reserve(static_cast<std::size_t>(tiles_across(rect.size().width) + 1) *
                  (tiles_across(rect.size().height) + 1));
  for (int row = rect.top / tile_side; row < tiles_across(rect.bottom); ++row) {
    for (int column = rect.left / tile_side; column < tiles_across(rect.right); ++column) {
      Patch<Pixel>& patch = patches.emplace_back();
      patch.tile = row * tiles_across(size.width) + column;
      const int left = std::max(rect.left, column * tile_side);
      const int width = std::min(rect.right, (column + 1) * tile_side) - left;
      for (int y = std::max(rect.top, row * tile_side); y < std::min(rect.bottom, (row + 1) * tile_side);
           ++y) {
        std::copy_n(image.row(y - rect.top) + (left - rect.left), width,
                    &patch.values[y % tile_side * tile_side + left % tile_side]);
      }
      Pixel any = 0;
      for (const Pixel pixel : patch.values) any |= pixel;
      if (any == 0) {
        patches.pop_back();
      } else {
        patch.rehash();
      }
    }
  }
  return patches;
}

}  // namespace pendula
