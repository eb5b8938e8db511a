#include "picture/maps/route.hpp"
#include <algorithm>
#include <cmath>
#include "scene/timeline.hpp"

namespace pendula {

namespace {

constexpr double most_magnified = 1.6;

/// So many that a leg neither zooms nor pans by more than a stage can cover.
double legs_between(const Range& from, const Range& to) {
  const double growth = std::abs(std::log(to.width() / from.width()));
  const double mean_width = growth > 1e-9 ? std::abs(to.width() - from.width()) / growth : from.width();
  return std::max(growth / std::log(most_magnified),
                  std::abs(to.at(0.5) - from.at(0.5)) / mean_width / (most_magnified - 1));
}

}  // namespace

MapRoute::MapRoute(StartGrid grid, FrameRate rate) : grid_(std::move(grid)) {
  const std::vector<MapView> views = grid_.rests();
  for (std::size_t i = 0; i < grid_.moves.size(); ++i) {
    const StartGrid::Move& move = grid_.moves[i];
    rests_.push_back(stage_for(views[i], move.at));
    const double wanted =
        std::max({legs_between(views[i].x, move.view.x), legs_between(views[i].y, move.view.y), 1.0});
    const int count = static_cast<int>(std::ceil(std::min({wanted, move.ease * rate.per_second(), 2000.0})));
    std::vector<Leg>& legs = legs_.emplace_back();
    for (int leg = 0; leg < count; ++leg) {
      const double until = move.at + move.ease * inverse_smoothstep((leg + 1.0) / count);
      const MapView first = views[i].towards(move.view, 1.0 * leg / count);
      const MapView last = views[i].towards(move.view, (leg + 1.0) / count);
      legs.push_back({stage_for(first, until), stage_for(last, until), stage_for(first.joined(last), until)});
    }
  }
  rests_.push_back(stage_for(views.back(), INFINITY));
}

std::size_t MapRoute::stage_for(const MapView& view, double until) {
  // Only a recent one is still at hand.
  for (std::size_t i = stages_.size(); i-- > 0 && i + 4 > stages_.size();) {
    if (stages_[i].view != view) continue;
    stages_[i].until = until;
    return i;
  }
  stages_.push_back({view, until});
  return stages_.size() - 1;
}

MapRoute::Place MapRoute::at(double video_time) const {
  const std::vector<StartGrid::Move>& moves = grid_.moves;
  Place place{grid_.view_at(video_time)};
  while (place.rest < moves.size() && video_time >= moves[place.rest].at + moves[place.rest].ease)
    ++place.rest;
  place.leg = {rests_[place.rest], rests_[place.rest], rests_[place.rest]};
  if (place.rest == moves.size() || video_time <= moves[place.rest].at) return place;
  const StartGrid::Move& move = moves[place.rest];
  const std::vector<Leg>& legs = legs_[place.rest];
  place.move_done = smoothstep((video_time - move.at) / move.ease);
  const double legs_done = place.move_done * static_cast<double>(legs.size());
  const std::size_t leg = std::min(static_cast<std::size_t>(legs_done), legs.size() - 1);
  place.leg = legs[leg];
  place.leg_done = legs_done - static_cast<double>(leg);
  place.from_rest = std::min(video_time - move.at, move.at + move.ease - video_time);
  return place;
}

}  // namespace pendula
