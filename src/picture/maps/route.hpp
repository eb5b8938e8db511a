#pragma once

#include <optional>
#include <vector>
#include "base/frame_rate.hpp"
#include "scene/maps/start_grid.hpp"

namespace pendula {

/// The views of a map for which cells are computed. Every frame is one of them, or is made from up to three,
/// none of which is magnified by more than about 1.6. If cells have several starts, a zoom goes by factors of
/// 2 on one lattice, so that a view's cells are starts that the view before has.
class MapRoute {
 public:
  struct Stage {
    MapView view;
    /// The last video time at which it is needed.
    double until = 0;
    /// If it is on such a lattice, the view whose cells that divides, and its place on it.
    MapView whole;
    std::optional<StartGrid::Window> window;

    [[nodiscard]] StartGrid of(const StartGrid& grid) const;
  };
  /// A part of a move. The bridge is a stage that holds its first and last one, and in a zoom is one of them.
  struct Leg {
    std::size_t first = 0;
    std::size_t last = 0;
    std::size_t bridge = 0;
    /// The shares of the move at which it starts and ends.
    double from = 0;
    double to = 0;
  };
  struct Place {
    MapView view;
    /// How many moves are over, and how far the next has gone.
    std::size_t rest = 0;
    double move_done = 0;
    /// At rest, all three are that of the rest.
    Leg leg;
    double leg_done = 0;
    /// The seconds to the nearer end of the move, or 0 at rest.
    double from_rest = 0;

    [[nodiscard]] bool moving() const { return from_rest > 0; }
  };

  MapRoute(StartGrid grid, FrameRate rate);

  [[nodiscard]] const std::vector<Stage>& stages() const { return stages_; }
  [[nodiscard]] const std::vector<StartGrid::Move>& moves() const { return grid_.moves; }
  [[nodiscard]] Place at(double video_time) const;

 private:
  std::size_t stage_for(const Stage& wanted);
  /// Nothing if it is no plain zoom, or is too fast for its frames.
  [[nodiscard]] std::vector<Leg> octaves_of(const MapView& start, const StartGrid::Move& move, double frames);

  StartGrid grid_;
  std::vector<Stage> stages_;
  /// Of each rest, and the legs of each move.
  std::vector<std::size_t> rests_;
  std::vector<std::vector<Leg>> legs_;
};

}  // namespace pendula
