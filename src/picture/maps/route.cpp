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
    rests_.push_back(stage_for({views[i], move.at}));
    const double wanted =
        std::max({legs_between(views[i].x, move.view.x), legs_between(views[i].y, move.view.y), 1.0});
    const int count = static_cast<int>(std::ceil(std::min({wanted, move.ease * rate.per_second(), 2000.0})));
    std::vector<Leg>& legs = legs_.emplace_back(octaves_of(views[i], move, move.ease * rate.per_second()));
    if (!legs.empty()) continue;
    for (int leg = 0; leg < count; ++leg) {
      const double until = move.at + move.ease * inverse_smoothstep((leg + 1.0) / count);
      const MapView first = views[i].towards(move.view, 1.0 * leg / count);
      const MapView last = views[i].towards(move.view, (leg + 1.0) / count);
      legs.push_back({stage_for({first, until}), stage_for({last, until}),
                      stage_for({first.joined(last), until}), 1.0 * leg / count, (leg + 1.0) / count});
    }
  }
  rests_.push_back(stage_for({views.back(), INFINITY}));
}

StartGrid MapRoute::Stage::of(const StartGrid& grid) const {
  StartGrid own = grid.showing(window ? whole : view);
  own.window = window;
  return own;
}

std::vector<MapRoute::Leg> MapRoute::octaves_of(const MapView& start, const StartGrid::Move& move,
                                                double frames) {
  const bool inwards = move.view.x.width() < start.x.width();
  const MapView& wide = inwards ? start : move.view;
  const MapView& narrow = inwards ? move.view : start;
  const double octaves = std::log2(wide.x.width() / narrow.x.width());
  const int count = static_cast<int>(std::ceil(octaves - 0.05));
  if (grid_.sample_side == 1 || wide.joined(narrow) != wide || count > frames ||
      std::abs(std::log2(wide.y.width() / narrow.y.width()) - octaves) > 1e-3)
    return {};

  const auto share_of = [&](int octave) {
    return std::abs((inwards ? 0 : 1) - (octave < count ? octave / octaves : 1));
  };
  const auto stage_at = [&](int octave, double until) {
    if (octave == 0 || octave == count) return stage_for({octave == 0 ? wide : narrow, until});
    const MapView near = wide.towards(narrow, octave / octaves);
    const auto [width, height] = grid_.cells;
    const double columns = std::ldexp(width, octave);
    const double rows = std::ldexp(height, octave);
    const double left = std::round(wide.x.share_of(near.x.low) * columns);
    const double top = std::round((1 - wide.y.share_of(near.y.high)) * rows);
    const MapView view{{wide.x.at(left / columns), wide.x.at((left + width) / columns)},
                       {wide.y.at(1 - (top + height) / rows), wide.y.at(1 - top / rows)}};
    return stage_for({view, until, wide, StartGrid::Window{columns, rows, left, top}});
  };
  std::vector<Leg> legs;
  for (int leg = 0; leg < count; ++leg) {
    const int from = inwards ? leg : count - leg;
    const int to = inwards ? from + 1 : from - 1;
    const double until = move.at + move.ease * inverse_smoothstep(share_of(to));
    const std::size_t first = stage_at(from, until);
    const std::size_t last = stage_at(to, until);
    legs.push_back({first, last, inwards ? first : last, share_of(from), share_of(to)});
  }
  return legs;
}

std::size_t MapRoute::stage_for(const Stage& wanted) {
  // Only a recent one is still at hand.
  for (std::size_t i = stages_.size(); i-- > 0 && i + 4 > stages_.size();) {
    if (stages_[i].view != wanted.view || stages_[i].window.has_value() != wanted.window.has_value())
      continue;
    stages_[i].until = wanted.until;
    return i;
  }
  stages_.push_back(wanted);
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
  place.leg = *std::prev(std::ranges::upper_bound(legs, place.move_done, {}, &Leg::from));
  place.leg_done = (place.move_done - place.leg.from) / (place.leg.to - place.leg.from);
  place.from_rest = std::min(video_time - move.at, move.at + move.ease - video_time);
  return place;
}

}  // namespace pendula
