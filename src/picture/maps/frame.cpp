#include "picture/maps/frame.hpp"
#include <algorithm>
#include <cmath>
#include <numbers>
#include "base/fingerprint.hpp"
#include "picture/quantities.hpp"
#include "picture/writing.hpp"
#include "scene/quantities/setting.hpp"
#include "shapes/list_digest.hpp"

namespace pendula {

namespace {

/// Moves what lies beside one area to lie beside another.
void add_carried(DisplayList& list, DisplayList items, const Box& from, const Box& to) {
  const auto shift_at = [&](Point point) {
    const Point on = from.nearest_to(point);
    return Ruling{to, {from.left, from.right}, {from.bottom, from.top}}.at(on.x, on.y) - on;
  };
  for (Item& item : items) {
    if (auto* figure = std::get_if<Figure>(&item.shape))
      figure->offset = figure->offset + shift_at(item.bounds().center());
    if (auto* bar = std::get_if<Bitmap>(&item.shape))
      bar->box = {bar->box.left + to.right - from.right, to.top, bar->box.right + to.right - from.right,
                  to.bottom};
    list.push_back(std::move(item));
  }
}

}  // namespace

MapFrame::MapFrame(PictureBuilder& builder, const Map& map, std::shared_ptr<const MapSetting> setting,
                   const Box& box)
    : setting_(std::move(setting)) {
  const Scene& scene = builder.scene;
  const StartGrid& grid = scene.grids[map.grid];
  const auto axes_for = [&](const MapView& view) {
    const auto axis = [&](const Range& range, const Quantity& quantity) {
      return Axis{range, scale_of(quantity), axis_name(quantity, scene.language)};
    };
    return Axes(builder, box, axis(view.x, grid.x.quantity), axis(view.y, grid.y.quantity), map.label,
                {.grid = false,
                 .aspect = std::clamp(1.0 * grid.cells.width / grid.cells.height, 0.2, 5.0),
                 .right_margin = 140});
  };
  for (std::size_t i = 0; map.axes && i < setting_->route.stages().size(); ++i)
    axes_.push_back(axes_for(setting_->route.stages()[i].view));
  const std::vector<MapView> views = grid.rests();
  for (const MapView& view : views) {
    Rest& rest = rests_.emplace_back(Rest{box});
    if (!map.axes) continue;
    const Axes axes = axes_for(view);
    rest = {axes.area(), setting_->look.coloring.bar(builder, axes, box.right)};
  }
  for (const MemberId id : map.marks) {
    const Ring& ring = rings_.emplace_back(Ring{{value_of_setting(grid.x.quantity, scene.member(id)),
                                                 value_of_setting(grid.y.quantity, scene.member(id))},
                                                color_of(scene, id)});
    bool seen = false;
    for (std::size_t i = 0; i < views.size(); ++i)
      seen = seen || place_of(ring, {rests_[i].area, views[i].x, views[i].y});
    if (!seen)
      builder.warn(grid.where,
                   "the start of \"" + scene.name_of(id) + "\" is outside this map, so it has no mark");
  }
}

Ruling MapFrame::ruling_at(const MapRoute::Place& place) const {
  Box area = rests_[place.rest].area;
  for (const auto side : {&Box::left, &Box::top, &Box::right, &Box::bottom}) {
    if (place.moving())
      area.*side += std::round(place.move_done * (rests_[place.rest + 1].area.*side - area.*side));
  }
  return {area, place.view.x, place.view.y};
}

std::optional<Point> MapFrame::place_of(const Ring& ring, const Ruling& ruling) const {
  const auto value = [&](double start, const Quantity& quantity, const Range& range) {
    const double unit = quantity.degrees ? 180 / std::numbers::pi : 1;
    const double center = range.at(0.5);
    return quantity.is_angle() ? center + std::remainder(start - center, unit * 2 * std::numbers::pi) : start;
  };
  const Point at = ruling.at(value(ring.start.x, setting_->look.grid.x.quantity, ruling.x),
                             value(ring.start.y, setting_->look.grid.y.quantity, ruling.y));
  return ruling.area.within(Box{at.x, at.y, at.x, at.y}.grown(1)).empty() ? std::nullopt : std::optional(at);
}

// Half way through a leg, the numbers of its first stage go and those of its last come, unless both have
// them.
void MapFrame::draw_moving_axes(const MapRoute::Place& place, const Ruling& ruling, DisplayList& list) const {
  const bool late = place.leg_done >= 0.5;
  const Axes& axes = axes_[late ? place.leg.last : place.leg.first];
  const Axes& other = axes_[late ? place.leg.first : place.leg.last];
  list.push_back(filled(axes.lines_round(ruling.area), setting_->look.rod));
  for (const Axes::Mark& mark : axes.marks()) {
    const auto same = [&](const Axes::Mark& one) {
      return one.upward == mark.upward && one.tick.label == mark.tick.label;
    };
    const double outside =
        std::abs((mark.upward ? ruling.y : ruling.x).share_of(mark.tick.value) - 0.5) - 0.5;
    const double opacity =
        smoothstep(1 - outside / 0.01) *
        (std::ranges::any_of(other.marks(), same) ? 1 : smoothstep(std::abs(place.leg_done - 0.5) / 0.2));
    if (opacity == 0) continue;
    Path tick;
    Path unused;
    axes.add_mark(mark, ruling, setting_->look.faint_ink.faded(opacity), list, tick, unused);
    list.push_back(filled(std::move(tick), setting_->look.rod.faded(opacity)));
  }
  add_carried(list, axes.names(), axes.area(), ruling.area);
}

void MapFrame::draw(const MapRoute::Place& place, DisplayList& list) const {
  const Ruling ruling = ruling_at(place);
  if (!axes_.empty()) {
    place.moving() ? draw_moving_axes(place, ruling, list)
                   : add_faded(list, axes_[place.leg.first].items(), 1);
    const Rest& nearer = rests_[place.rest + (place.move_done < 0.5 ? 0 : 1)];
    nearer.area == ruling.area ? add_faded(list, nearer.bar, 1)
                               : add_carried(list, nearer.bar, nearer.area, ruling.area);
  }
  const double unit = setting_->look.unit;
  for (const Ring& ring : rings_) {
    const auto at = place_of(ring, ruling);
    if (!at) continue;
    const Path circle = Path().circle(*at, 12 * unit);
    list.push_back(stroked(circle, 9 * unit, setting_->look.background));
    list.push_back(stroked(circle, 4.5 * unit, ring.color));
  }
}

std::string MapFrame::identity() const {
  std::string bytes = fingerprint(setting_->look, rings_);
  ListDigest lists;
  for (const Axes& axes : axes_) lists.add(axes.items(), bytes);
  for (const Rest& rest : rests_) {
    append_bytes(bytes, rest.area);
    lists.add(rest.bar, bytes);
  }
  return digest(bytes + lists.finish());
}

}  // namespace pendula
