#pragma once

#include <cstdint>
#include <vector>

#include "motion/cell_moments.hpp"
#include "motion/grid_motion.hpp"

namespace pendula {

/// The moments of a map that has several starts for a cell wherever its neighbours differ.
struct RefinedMoments {
  /// At the middle of each cell.
  CellMoments middles;
  /// The cells that have more, in order, and for each of them the moments of its starts, row by row.
  struct {
    std::vector<std::uint32_t> cells;
    std::vector<float> starts;
  } rough;
};

/// Those of one view of a zoom. The next has half or twice its pitch, and so shares starts with it.
struct EarlierView {
  const StartGrid* grid = nullptr;
  const RefinedMoments* moments = nullptr;
};

[[nodiscard]] std::shared_ptr<const RefinedMoments> refined_moments(const GridMotion& motion,
                                                                    EarlierView earlier,
                                                                    const Context& context);

}  // namespace pendula
