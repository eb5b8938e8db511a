#pragma once

#include <map>
#include <memory>
#include "motion/grid_motion.hpp"
#include "picture/axes.hpp"
#include "picture/maps/coloring.hpp"
#include "picture/maps/route.hpp"

namespace pendula {

/// All that the consumers of one map share.
struct MapSetting {
  const Scene& scene;
  const Map& map;
  const StartGrid& grid;
  double step;
  MapColoring coloring;
  MapRoute route;
};

/// One consumer's pictures of a map's cells. It holds only the stages that its last frame needed.
class MapCells {
 public:
  explicit MapCells(std::shared_ptr<const MapSetting> setting) : setting_(std::move(setting)) {}

  [[nodiscard]] Bitmap at(const MapRoute::Place& place, const Box& area, const Moment& moment);

 private:
  struct Painted {
    GridCursor cursor;
    /// Of a flip map, once every cell has flipped.
    std::vector<Pixel> flipped;
    double sim_time = -1;
    std::shared_ptr<const Image> image;
  };

  const std::shared_ptr<const Image>& image_of(std::size_t stage, const Moment& moment);

  std::shared_ptr<const MapSetting> setting_;
  std::map<std::size_t, Painted> stages_;
};

}  // namespace pendula
