#pragma once

#include <optional>
#include <vector>

#include "shapes/geometry.hpp"

namespace pendula {

/// Where a label may go at one moment. Every box is one of shifts from the label's own place.
struct Hazards {
  Box allowed = everywhere;
  std::vector<Box> barred;
  std::vector<Box> shunned;
  std::vector<Box> unwelcome;
  /// The picture has just jumped, so the label may too.
  bool after_cut = false;

  [[nodiscard]] auto fields() const { return std::tie(allowed, barred, shunned, unwelcome, after_cut); }
};

/// A shift for each moment, which changes smoothly and is as small as the hazards let it be. It is the
/// cheapest path through a lattice of shifts, by Viterbi's algorithm, with its corners then rounded.
[[nodiscard]] std::vector<Point> route_label(const std::vector<Hazards>& moments, std::optional<Point> start,
                                             double unit);

}  // namespace pendula
