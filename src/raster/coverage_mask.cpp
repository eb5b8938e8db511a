#include "raster/coverage_mask.hpp"

#include <cstring>
#include "raster/ribbon_scan.hpp"

namespace pendula {

CoverageMask::CoverageMask(Size size)
    : size_(size),
      stride_(std::ptrdiff_t{tiles_across(size.width)} * tile_side),
      levels_(stride_ * tiles_across(size.height) * tile_side + PixelRun::most),
      canvas_(Surface(cairo_image_surface_create_for_data(levels_.data(), CAIRO_FORMAT_A8, size.width,
                                                          size.height, static_cast<int>(stride_)))),
      is_touched_(levels_.size() / tile_area) {}

void CoverageMask::touch(const Rect& rect) {
  for (int row = rect.top / tile_side; row < tiles_across(rect.bottom); ++row) {
    for (int column = rect.left / tile_side; column < tiles_across(rect.right); ++column) {
      const int tile = row * tiles_across(size_.width) + column;
      if (!is_touched_[tile]) touched_.push_back(tile);
      is_touched_[tile] = true;
    }
  }
}

void CoverageMask::draw(const Figure& figure) {
  const Rect rect =
      Rect::touched(figure.path->bounds().moved(figure.offset).grown(figure.width / 2 + 1), size_);
  if (rect.empty()) return;
  cairo_surface_mark_dirty(canvas_.surface());
  canvas_.draw(figure);
  canvas_.flush();
  touch(rect);
}

void CoverageMask::draw(const Ribbon& ribbon, std::size_t first, std::size_t end) {
  scan_ribbon(
      ribbon, first, end, size_, [&](const Rect& rect) { touch(rect); },
      [levels = levels_.data(), stride = stride_](const PixelRun& run) {
        using Bytes [[gnu::vector_size(PixelRun::most)]] = std::uint8_t;
        using Wholes [[gnu::vector_size(4 * PixelRun::most)]] = std::int32_t;
        Bytes old;
        Wholes wide;
        std::memcpy(&old, levels + run.y * stride + run.x, sizeof old);
        std::memcpy(&wide, run.levels, sizeof wide);
        const Bytes own = __builtin_convertvector(wide, Bytes);
        const Bytes stronger = own > old ? own : old;
        std::memcpy(levels + run.y * stride + run.x, &stronger, sizeof stronger);
      });
}

Coverage CoverageMask::lift(const Box& clip) {
  const Rect visible = Rect::touched(clip, size_);
  std::ranges::sort(touched_);
  Coverage coverage;
  for (const int tile : touched_) {
    is_touched_[tile] = false;
    const int left = tile % tiles_across(size_.width) * tile_side;
    const int top = tile / tiles_across(size_.width) * tile_side;
    std::uint8_t* corner = &levels_[top * stride_ + left];
    std::uint64_t any = 0;
    for (int y = 0; y < tile_side; ++y) {
      std::array<std::uint64_t, tile_side / 8> row;
      std::memcpy(row.data(), corner + y * stride_, tile_side);
      for (const std::uint64_t word : row) any |= word;
    }
    if (any == 0) continue;
    Patch<std::uint8_t>& patch = coverage.emplace_back();
    patch.tile = tile;
    const int first = std::clamp(visible.left - left, 0, tile_side);
    const int end = std::clamp(visible.right - left, first, tile_side);
    for (int y = 0; y < tile_side; ++y) {
      std::uint8_t* row = corner + y * stride_;
      if (top + y >= visible.top && top + y < visible.bottom) {
        std::uint8_t* to = patch.values.data() + (y * tile_side + first);
        // A copy of a known length is one instruction.
        end - first == tile_side ? std::memcpy(to, row, tile_side)
                                 : std::memcpy(to, row + first, end - first);
      }
      std::fill_n(row, tile_side, 0);
    }
    patch.rehash();
  }
  touched_.clear();
  return coverage;
}

}  // namespace pendula
