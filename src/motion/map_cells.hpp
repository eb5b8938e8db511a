#pragma once

#include "motion/crowd.hpp"

namespace pendula {

/// The values on a map's axes at the middle of a cell. Cells are counted row by row from the top left.
[[nodiscard]] Vec2 cell_position(const Map& map, std::size_t cell);
[[nodiscard]] State cell_start(const Scene& scene, const Map& map, std::size_t cell);
[[nodiscard]] Stepping stepping_of(const Scene& scene, const Map& map, double scene_step);

/// Whether a start lacks the energy for any link to pass over the top.
[[nodiscard]] bool cannot_flip(const Stepping& stepping, const State& start);

/// When a link of each start first passes over the top, or infinity if none has by `end`.
/// With `shortcut`, starts that lack the energy to flip are not stepped at all.
[[nodiscard]] std::vector<double> flip_times(const Stepping& stepping, std::size_t count,
                                             const Crowd::Starts& starts, double end, const Location& where,
                                             const Context& context, bool shortcut = true);

/// The numbers that a map shows.
class MapCells {
 public:
  /// Radians added to a cell's last angle to make its neighbour.
  static constexpr double nudge = 1e-6;

  MapCells(const Scene& scene, const Map& map, double scene_step);

  /// What each of a cell's values is called.
  [[nodiscard]] std::vector<std::string> names() const;
  /// For each cell in turn: its flip time if that has come, every angle, or the metres from its tip to its
  /// neighbour's.
  [[nodiscard]] std::vector<double> values_at(double time, const Context& context);

 private:
  const Scene& scene_;
  const Map& map_;
  Stepping stepping_;
  std::vector<double> flip_times_;
  /// The cells, and for divergence their neighbours.
  std::vector<Crowd> crowds_;
};

}  // namespace pendula
