#pragma once

#include <cmath>
#include <cstdint>
#include <functional>
#include <vector>

#include "pixels/image.hpp"

namespace pendula {

/// A moment for each cell of a map, row by row.
struct CellMoments {
  std::vector<float> values;
  /// Whether the cell's own start was followed. The rest lie where the map is smooth, and are interpolated.
  std::vector<std::uint8_t> is_followed;
};

/// The moments of some cells, which it finds by following their starts.
using FollowCells = std::function<std::vector<float>(const std::vector<std::uint32_t>& cells)>;

/// Follows every fourth start each way, and then all those near any edge or line that shows, along its
/// length.
[[nodiscard]] CellMoments trace_moments(Size size, const FollowCells& follow);

/// Whether three moments in a row are no steady slope, to a share of their size. Colours go by the logarithm
/// of the time.
[[nodiscard]] inline bool moments_bend(float before, float own, float after, float share) {
  return std::isinf(own) ? before != own || after != own : std::abs((before + after) - 2 * own) > share * own;
}

/// Whether a cell is unlike its neighbours on one side or the other, by bends(before, its own, after).
template <class Value, class Bends>
[[nodiscard]] bool is_rough(const std::vector<Value>& values, Size size, std::size_t cell,
                            const Bends& bends) {
  const auto width = static_cast<std::size_t>(size.width);
  const std::size_t column = cell % width;
  return bends(values[column > 0 ? cell - 1 : cell], values[cell],
               values[column + 1 < width ? cell + 1 : cell]) ||
         bends(values[cell >= width ? cell - width : cell], values[cell],
               values[cell + width < values.size() ? cell + width : cell]);
}

}  // namespace pendula
