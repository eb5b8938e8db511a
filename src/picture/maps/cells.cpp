#include "picture/maps/cells.hpp"
#include <algorithm>
#include "picture/maps/resample.hpp"

namespace pendula {

const std::shared_ptr<const Image>& MapCells::image_of(std::size_t stage, const Moment& moment) {
  const MapSetting& setting = *setting_;
  const Context& context = moment.context;
  if (!stages_.contains(stage)) {
    const auto& [view, until] = setting.route.stages()[stage];
    stages_.emplace(stage, Painted{GridCursor({setting.look.grid.showing(view), setting.look.stepping,
                                               setting.demand, context, until})});
  }
  Painted& painted = stages_.at(stage);
  if (painted.sim_time == moment.sim_time) return painted.image;

  const Size size = setting.look.grid.cells;
  const auto colors_of = [&](const std::vector<double>& values) {
    const std::size_t count = values.size() / size.area();
    std::vector<Pixel> pixels(size.area());
    context.for_each(size.height, [&](std::size_t row) {
      for (std::size_t i = row * size.width; i < (row + 1) * size.width; ++i)
        pixels[i] = setting.look.coloring.pixel(&values[i * count], count);
    });
    return pixels;
  };
  Image image;
  image.size = size;
  if (setting.look.grid.kind().times_a_moment()) {
    const std::vector<double>& flips = painted.cursor.moments(context);
    if (painted.flipped.empty()) painted.flipped = colors_of(flips);
    image.pixels = painted.flipped;
    const Pixel blank = setting.look.coloring.blank();
    for (std::size_t i = 0; i < flips.size(); ++i)
      image.pixels[i] = flips[i] > moment.sim_time ? blank : image.pixels[i];
  } else {
    image.pixels = colors_of(painted.cursor.values_at(moment.sim_time, context));
  }
  painted.image = std::make_shared<const Image>(std::move(image));
  painted.sim_time = moment.sim_time;
  return painted.image;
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
