#pragma once

#include <optional>
#include <string>
#include <vector>
#include "picture/maps/map_look.hpp"

namespace pendula {

/// What lies round and over a map's cells: its axes, colour bar and marks. At each rest they are those of a
/// map that never moves.
class MapFrame {
 public:
  MapFrame(PictureBuilder& builder, const Map& map, std::shared_ptr<const MapSetting> setting,
           const Box& box);

  [[nodiscard]] Ruling ruling_at(const MapRoute::Place& place) const;
  void draw(const MapRoute::Place& place, DisplayList& list) const;
  /// Differs whenever what the map draws at one place and time could.
  [[nodiscard]] std::string identity() const;

 private:
  struct Ring {
    /// On the axes.
    Vec2 start;
    Color color;
  };
  struct Rest {
    Box area;
    DisplayList bar;
  };

  void draw_moving_axes(const MapRoute::Place& place, const Ruling& ruling, DisplayList& list) const;
  [[nodiscard]] std::optional<Point> place_of(const Ring& ring, const Ruling& ruling) const;

  std::shared_ptr<const MapSetting> setting_;
  std::vector<Rest> rests_;
  /// By stage. A map with no axes has none.
  std::vector<Axes> axes_;
  std::vector<Ring> rings_;
};

}  // namespace pendula
