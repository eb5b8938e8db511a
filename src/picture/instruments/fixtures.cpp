#include "picture/instruments/fixtures.hpp"

#include <algorithm>
#include <cmath>
#include "elements/instruments/scales.hpp"
#include "elements/stage/collision.hpp"
#include "elements/stage/peg.hpp"

namespace pendula {

void add_fixture(const Element& element, const Fixture& fixture, PictureBuilder& builder) {
  for (const PanelView& view : builder.published<PanelView>()) {
    if (std::ranges::find_first_of(view.panel->pendulums, fixture.pendulums) == view.panel->pendulums.end())
      continue;
    const Painter painter = [viewport = view.viewport, draw = fixture.prepare(view.viewport)](
                                const Moment& moment, DisplayList& list) {
      std::size_t item = list.size();
      draw(viewport.at(moment.time, moment.sim_time), list);
      for (; item < list.size(); ++item) list[item].clip = viewport.clip();
    };
    builder.add(element, {view.depth.tier, view.depth.order + (fixture.is_in_front ? 0.25 : -0.3)},
                timed(view.schedule, timed(builder.schedule(element), painter)));
    builder.parts.handle_finders.emplace_back([&element, viewport = view.viewport, keys = fixture.in_metres](
                                                  const Moment& moment, Handles& handles) {
      const Lens lens = viewport.at(moment.time, moment.sim_time);
      for (Handles::Extent& extent : handles.extents) {
        if (extent.element != &element || lens.projection.stance().azimuth != 0 ||
            lens.projection.stance().elevation != 0)
          continue;
        extent.points = keys;
        extent.scale = lens.scale();
      }
    });
  }
}

StageRegion instrument_extent(const Panel& panel, const Scene& scene) {
  StageRegion region;
  const auto is_here = [&](const Instrument& look) {
    return std::ranges::count(panel.pendulums, look.of.pendulum) > 0;
  };
  for (const auto& [element, protractor] : scene.all<Protractor>()) {
    for (int i = -18; is_here(protractor.look) && i <= 18; ++i) {
      const double angle = protractor.range * radians_per_degree * i / 18;
      region.include(protractor.at + protractor.radius * Vec2{std::sin(angle), -std::cos(angle)}, false);
    }
  }
  for (const auto& [element, ruler] : scene.all<Ruler>()) {
    if (!is_here(ruler.look)) continue;
    // Its width is in points, of which the scale is not known yet.
    const double width = 0.005 * ruler.look.size *
                         std::max(norm(ruler.end - ruler.start), scene.member(ruler.look.of).system->reach());
    for (const Vec2 end : {ruler.start, ruler.end}) {
      region.include(end, false);
      region.include(end + width * ruler.inward(), false);
    }
  }
  for (const auto& [element, line] : scene.all<HeightLine>()) {
    if (is_here(line.look))
      region.include(Vec2{scene.pendulums[line.look.of.pendulum].pivot.x, line.y}, false);
  }
  return region;
}

PictureBuilder::Finish prepare(const std::vector<Instance<Peg>>& pegs, PictureBuilder& builder) {
  return prepare_each(pegs, [&](const Element& element, const Peg& peg) {
    return [&] {
      Fixture::Draw draw = [&peg, unit = builder.unit](const Lens& lens, DisplayList& list) {
        list.push_back(
            filled(Path().circle(lens(peg.at), peg.radius * unit * lens.projection.magnification(peg.at)),
                   peg.color));
      };
      add_fixture(
          element,
          {peg.pendulums, {{"at", {peg.at.x, peg.at.y}}}, true, [&](const Viewport&) { return draw; }},
          builder);
    };
  });
}

// Its pendulums draw their bobs at its radii.
PictureBuilder::Finish prepare(const std::vector<Instance<Collision>>& /*collisions*/,
                               PictureBuilder& /*builder*/) {
  return [] {};
}

}  // namespace pendula
