#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <tuple>
#include <vector>

#include "shapes/geometry.hpp"

namespace pendula {

/// Some of the places of the lattice that a label moves on. Its size does not grow with what is put in it.
class ShiftSet {
 public:
  /// A label strays by at most so many cells each way.
  static constexpr int reach = 11;
  static constexpr int cells_across = 2 * reach + 1;

  /// Adds those in a box of shifts. `unit` is the pixels in a point.
  void add(const Box& shifts, double unit);
  [[nodiscard]] bool has(int x, int y) const { return (rows_[y] >> x & 1U) != 0; }
  [[nodiscard]] auto fields() const { return std::tie(rows_); }

 private:
  std::array<std::uint32_t, cells_across> rows_{};
};

/// Where a label may go at one moment. Every box is one of shifts from the label's own place.
struct LabelHazards {
  Box allowed = everywhere;
  /// It may not cover other text, goes far to keep off bobs, and keeps off marks where that takes little.
  std::vector<Box> on_text;
  ShiftSet on_bobs;
  ShiftSet on_marks;
  /// The picture has just jumped, so the label may too.
  bool after_cut = false;
};

/// A shift for each moment, which changes smoothly and is as small as the hazards let it be. It is the
/// cheapest path through a lattice of shifts, by Viterbi's algorithm, with its corners then rounded.
[[nodiscard]] std::vector<Point> route_label(const std::vector<LabelHazards>& moments,
                                             std::optional<Point> start, double unit);

}  // namespace pendula
