#include "picture/maps/cells.hpp"
#include <algorithm>
#include "picture/maps/resample.hpp"

namespace pendula {

const std::shared_ptr<const Image>& MapCells::image_of(std::size_t stage, const Moment& moment) {
  StagePainter& painter = stages_.try_emplace(stage, *setting_, stage, moment.context).first->second;
  const auto before = stages_.find(stage - 1);
  return painter.at(moment.sim_time, before != stages_.end() ? &before->second : nullptr, moment.context);
}

Bitmap MapCells::at(const MapRoute::Place& place, const Box& area, const Moment& moment) {
  const MapRoute::Leg& leg = place.leg;
  std::erase_if(stages_, [&](const auto& entry) {
    return entry.first != leg.first && entry.first != leg.last && entry.first != leg.bridge;
  });
  const Size size{static_cast<int>(area.width()), static_cast<int>(area.height())};
  if (!place.moving() || area.empty()) return {image_of(leg.bridge, moment), area};

  const Ruling ruling{{0, 0, area.width(), area.height()}, place.view.x, place.view.y};
  std::vector<CellLayer> layers;
  const auto add = [&](std::size_t stage, double weight) {
    const auto [x, y] = setting_->route.stages()[stage].view;
    Box box;
    box.include(ruling.at(x.low, y.low));
    box.include(ruling.at(x.high, y.high));
    layers.push_back({image_of(stage, moment).get(), box, weight});
  };
  add(leg.bridge, 1);
  if (leg.first != leg.bridge) add(leg.first, smoothstep((1 - place.leg_done) / 0.7));
  if (leg.last != leg.bridge) add(leg.last, smoothstep(place.leg_done / 0.7));
  const CellFilter filter{area.width() >= least_square_cell * setting_->look.grid.cells.width,
                          0.8 * smoothstep(place.from_rest / 0.6)};
  return {std::make_shared<const Image>(resampled(layers, size, filter, moment.context)), area};
}

}  // namespace pendula
