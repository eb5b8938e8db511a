#pragma once

#include <map>
#include <memory>
#include "picture/maps/stage_painter.hpp"

namespace pendula {

/// One consumer's pictures of a map's cells. It holds only the stages that its last frame needed.
class MapCells {
 public:
  explicit MapCells(std::shared_ptr<const MapSetting> setting) : setting_(std::move(setting)) {}

  [[nodiscard]] Bitmap at(const MapRoute::Place& place, const Box& area, const Moment& moment);

 private:
  const std::shared_ptr<const Image>& image_of(std::size_t stage, const Moment& moment);

  std::shared_ptr<const MapSetting> setting_;
  std::map<std::size_t, StagePainter> stages_;
};

}  // namespace pendula
