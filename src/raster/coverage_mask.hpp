#pragma once

#include "raster/canvas.hpp"
#include "raster/patch.hpp"

namespace pendula {

/// A blank mask of the whole frame. A shape is drawn on it unclipped, since a Cairo clip would change the
/// anti-aliasing, and its coverage is then lifted off tile by tile.
class CoverageMask {
 public:
  explicit CoverageMask(Size size);

  void draw(const Figure& figure);
  /// The pieces of a ribbon that end at vertices `first` to `end`, the latter excluded.
  void draw(const Ribbon& ribbon, std::size_t first, std::size_t end);
  /// What has been drawn within `clip`, in the order of the tiles. Leaves the mask blank again.
  [[nodiscard]] Coverage lift(const Box& clip);

 private:
  void touch(const Rect& rect);

  Size size_;
  std::ptrdiff_t stride_;
  std::vector<std::uint8_t> levels_;
  Canvas canvas_;
  std::vector<bool> is_touched_;
  std::vector<int> touched_;
};

}  // namespace pendula
