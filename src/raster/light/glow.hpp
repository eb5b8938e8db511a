#pragma once

#include <array>
#include <cstdint>
#include <vector>
#include "raster/light/light_field.hpp"
#include "raster/light/shine.hpp"
#include "raster/patch.hpp"

namespace pendula {

/// The halo of all that glows in a frame. It is smooth, so it is found on a coarse grid.
class Glow {
 public:
  explicit Glow(Size size);

  /// Starts a frame, and forgets what a cancelled one had added.
  void clear() { sources_.clear(); }
  /// The patches must last until spread().
  void add(const Patch<std::uint8_t>& coverage, Pixel color, double strength);
  void add(const Patch<Pixel>& pixels, double strength);

  /// Turns what has been added since clear() into a halo.
  void spread();
  [[nodiscard]] bool dark() const { return fields_[0].nodes().empty(); }
  /// 0 if none of it falls on a tile, and otherwise a hash of what does.
  [[nodiscard]] std::uint64_t hash_of(int tile) const;
  /// Adds it to a tile's pixels in linear light, with dither.
  void add_to(Tile& tile) const;

 private:
  struct Source {
    int tile;
    const std::uint8_t* coverage;
    const Pixel* pixels;
    Radiance light;
  };
  [[nodiscard]] int cells_in_tile() const { return tile_side / cell_; }
  [[nodiscard]] Rect nodes_of(int tile) const;
  template <class Value, class ValueAt>
  void gather(int tile, Radiance light, const ValueAt& value_at);
  /// Returns how many nodes it has filled in, or 0 if all are dark.
  int light_on(int tile, TileLight& light) const;

  Size size_;
  /// Pixels between nodes: a power of two.
  int cell_;
  std::vector<Source> sources_;
  /// Each has twice the spacing of the one before. The first ends up with their sum.
  std::array<LightField, 3> fields_;
  LightField spare_;
  /// That sum, row by row.
  std::vector<LightLevels> levels_;
};

}  // namespace pendula
