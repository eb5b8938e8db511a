#include "picture/maps/lattice.hpp"
#include <algorithm>
#include <cmath>
#include "base/fingerprint.hpp"
#include "picture/stage/lens.hpp"

namespace pendula {

double MapLattice::pitch(const Ruling& ruling) const {
  const StartGrid& grid = setting_->look.grid;
  const Size count = setting_->look.pendulums.value();
  return std::min(ruling.area.width() * grid.x.range.width() / count.width / ruling.x.width(),
                  ruling.area.height() * grid.y.range.width() / count.height / ruling.y.width());
}

double MapLattice::presence(const MapRoute::Place& place, const Ruling& ruling) const {
  const std::vector<StartGrid::Move>& moves = setting_->route.moves();
  const bool before = place.rest == 0 || moves[place.rest - 1].shows_pendulums;
  const bool after = place.moving() ? moves[place.rest].shows_pendulums : before;
  const double own = presence_by_size(ruling);
  if (after) return before ? own : place.move_done * own;
  if (!before) return 0;
  // Those that had faded by the start of this move stay away.
  const MapView start = place.rest == 0 ? setting_->look.grid.rests().front() : moves[place.rest - 1].view;
  return (1 - place.move_done) * std::min(own, presence_by_size({ruling.area, start.x, start.y}));
}

double MapLattice::presence_by_size(const Ruling& ruling) const {
  if (!setting_->look.pendulums) return 0;
  const double points = pitch(ruling) / setting_->look.unit;
  // They also go once one is larger than the frame.
  return smoothstep((points - 18) / 22) * smoothstep(2 - points / 1080);
}

StartGrid MapLattice::grid_over(const MapView& view) const {
  StartGrid grid = setting_->look.grid;
  const auto [columns, rows] = setting_->look.pendulums.value();
  const double left = std::floor(grid.x.range.share_of(view.x.low) * columns);
  const double top = std::floor((1 - grid.y.range.share_of(view.y.high)) * rows);
  const auto count = [](double cells) { return static_cast<int>(std::clamp(std::ceil(cells), 1.0, 1e6)); };
  grid.cells = {count(grid.x.range.share_of(view.x.high) * columns - left),
                count((1 - grid.y.range.share_of(view.y.low)) * rows - top)};
  grid.window = {1.0 * columns, 1.0 * rows, left, top};
  return grid;
}

void MapLattice::draw(const MapRoute::Place& place, const Ruling& ruling, const Moment& moment,
                      DisplayList& list) {
  const MapSetting& setting = *setting_;
  const MapLook& look = setting.look;
  const MapRoute::Stage& stage = setting.route.stages()[place.leg.bridge];
  StartGrid grid = grid_over(stage.view);
  // In a move that is too fast for its frames, a stage can be far wider than the view.
  if (grid.cells.area() > 16 * grid_over(place.view).cells.area()) grid = grid_over(place.view);
  if (!swinging_ || fingerprint(swinging_->grid) != fingerprint(grid)) {
    const auto cursor_for = [&](StartGrid::Measure measure) {
      StartGrid own = grid;
      own.measure = measure;
      return GridCursor({own, look.stepping, setting.demand, moment.context, setting.lattice_until});
    };
    swinging_.emplace(Swinging{grid, cursor_for(StartGrid::Measure::angles)});
    if (grid.measure != StartGrid::Measure::angles) swinging_->measures.emplace(cursor_for(grid.measure));
  }
  const std::vector<double> angles = swinging_->angles.placings_at(moment.sim_time, moment.context);
  const std::vector<double> values = (swinging_->measures ? *swinging_->measures : swinging_->angles)
                                         .values_at(moment.sim_time, moment.context);

  const System& system = *look.stepping.system;
  const std::vector<Bob>& hung = system.structure().bobs;
  const std::size_t coordinates = system.placing_size();
  const std::size_t count = values.size() / grid.cells.area();
  const double size = pitch(ruling);
  const double opacity = presence(place, ruling);
  const double glow = look.glow;
  // They share one scale, in which the largest fits.
  double reach = system.reach();
  for (const std::size_t corner :
       {std::size_t{0}, look.grid.cells.area() - 1, look.grid.cells.width - std::size_t{1},
        look.grid.cells.area() - look.grid.cells.width})
    reach = std::max(reach, look.grid.system_of(corner)->reach());
  for (std::size_t cell = 0; cell < grid.cells.area(); ++cell) {
    const Vec2 start = grid.position_of(cell);
    const SystemPtr own = grid.system_at(start);
    const Transform view{ruling.at(start.x, start.y), 0.46 * size / reach};
    if (!ruling.area.grown(size / 2).holds(view.offset)) continue;
    const std::vector<BobPose> poses =
        own->poses(std::span(angles).subspan(cell * coordinates, coordinates), moment.sim_time);
    Path rods;
    Path bobs;
    for (std::size_t bob = 0; bob < hung.size(); ++bob) {
      if (hung[bob].shape != Bob::Shape::none)
        bobs.circle(view(flat(poses[bob].end)), 0.085 * size / std::sqrt(hung.size()));
      if (hung[bob].hanger == Bob::Hanger::none) continue;
      if (const Point hinge = view(flat(poses[bob].hinge)); rods.empty() || rods.points().back() != hinge)
        rods.move_to(hinge);
      rods.line_to(view(flat(poses[bob].end)));
    }
    // A little of the ink keeps the colours that are nearest the background in sight.
    const Color color =
        !std::isfinite(values[cell * count])
            ? look.rod
            : color_between(
                  Color::from_hex(setting.look.coloring.pixel(&values[cell * count], count) & 0xFFFFFFU),
                  look.ink, 0.2);
    list.push_back(stroked(std::move(rods), 0.035 * size, color.faded(opacity), ruling.area));
    list.back().glow = glow / 2;
    list.push_back(filled(std::move(bobs), color.faded(opacity), ruling.area));
    list.back().glow = glow;
  }
}

}  // namespace pendula
