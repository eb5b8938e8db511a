#pragma once

#include <memory>
#include <optional>
#include "picture/maps/map_look.hpp"

namespace pendula {

/// A map as small pendulums, each at its own start in the plane. One consumer may use it.
class MapLattice {
 public:
  explicit MapLattice(std::shared_ptr<const MapSetting> setting) : setting_(std::move(setting)) {}

  /// From 1 where they are large enough to follow, to 0 where only the map's colours show.
  [[nodiscard]] double presence(const MapRoute::Place& place, const Ruling& ruling) const;
  void draw(const MapRoute::Place& place, const Ruling& ruling, const Moment& moment, DisplayList& list);

 private:
  struct Swinging {
    StartGrid grid;
    GridCursor angles;
    /// Unless the angles are what gives the colours.
    std::optional<GridCursor> measures;
  };

  [[nodiscard]] double presence_by_size(const Ruling& ruling) const;
  /// Pixels between neighbours.
  [[nodiscard]] double pitch(const Ruling& ruling) const;
  [[nodiscard]] StartGrid grid_over(const MapView& view) const;

  std::shared_ptr<const MapSetting> setting_;
  std::optional<Swinging> swinging_;
};

}  // namespace pendula
