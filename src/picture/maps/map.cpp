// A map of starts, from the parts in this folder.

#include "elements/map.hpp"
#include <algorithm>
#include "base/fingerprint.hpp"
#include "picture/maps/cells.hpp"
#include "picture/maps/frame.hpp"
#include "picture/maps/lattice.hpp"

namespace pendula {
namespace {

struct LiveMap {
  std::shared_ptr<const MapSetting> setting;
  std::shared_ptr<const MapFrame> frame;
  MapCells cells{setting};
  MapLattice lattice{setting};

  void operator()(const Moment& moment, DisplayList& list) {
    const MapRoute::Place place = setting->route.at(moment.time);
    const Ruling ruling = frame->ruling_at(place);
    const double swinging = lattice.presence(place, ruling);
    if (swinging < 1) list.push_back({cells.at(place, ruling.area, moment), Color{}.faded(1 - swinging)});
    if (swinging > 0) lattice.draw(place, ruling, moment, list);
    frame->draw(place, list);
  }
};

void add_map(const Element& element, const Map& map, const Box& box, PictureBuilder& builder) {
  const Scene& scene = builder.scene;
  const StartGrid& grid = scene.grids[map.grid];
  const Theme& theme = scene.theme;
  const MapLook look{grid.showing(grid.rests().front()),
                     stepping_of(builder.motion, grid),
                     {builder, map, grid},
                     map.pendulums,
                     scene.pendulums[grid.of.pendulum].style.glow,
                     builder.unit,
                     theme.background,
                     theme.rod,
                     theme.ink,
                     theme.faint_ink};
  const auto setting =
      std::make_shared<const MapSetting>(MapSetting{look,
                                                    {grid, scene.video.rate},
                                                    CrowdDemand(scene, builder.motion),
                                                    grid.moves.empty() ? INFINITY : scene.duration});
  const auto frame = std::make_shared<const MapFrame>(builder, map, setting, box);
  const LiveMap live{setting, frame};
  const Schedule& schedule = builder.schedule(element);

  const auto swings_at = [&](double time) {
    const MapRoute::Place place = setting->route.at(time);
    return live.lattice.presence(place, frame->ruling_at(place)) > 0;
  };
  const bool swings = swings_at(-1) || std::ranges::any_of(grid.moves, [&](const StartGrid::Move& move) {
                        return swings_at(move.at + move.ease);
                      });
  if (map.pendulums && !swings)
    builder.warn(element.where, "'map.pendulums' would be too small to see, so only the colours show",
                 "use fewer");

  builder.parts.handle_finders.emplace_back(
      [&element, setting, frame, schedule](const Moment& moment, Handles& handles) {
        if (schedule.at(moment).visible())
          handles.maps.push_back({&element, frame->ruling_at(setting->route.at(moment.time)).area});
      });
  builder.add_sequential(
      element, {map.axes ? Depth::charts - 1 : Depth::behind - 1},
      [live, schedule] { return timed(schedule, live); },
      timed_identity(schedule, [fixed = frame->identity(), live, setting](const Moment& moment) {
        const MapRoute::Place place = setting->route.at(moment.time);
        const auto& stages = setting->route.stages();
        return fingerprint(fixed, moment.sim_time, place, stages[place.leg.first].view,
                           stages[place.leg.last].view,
                           live.lattice.presence(place, live.frame->ruling_at(place)));
      }));
}

}  // namespace

PictureBuilder::Finish prepare(const std::vector<Instance<Map>>& maps, PictureBuilder& builder) {
  return prepare_each(maps, [&](const Element& element, const Map& map) {
    // Maps come before plots.
    return [&, request = builder.request_box(element, {0, 0, 1.2, 1}, -1)] {
      add_map(element, map, builder.placement(request).box, builder);
    };
  });
}

}  // namespace pendula
