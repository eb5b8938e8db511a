#pragma once

#include <optional>
#include <utility>

#include "shapes/path.hpp"

// Clipping in doubles, for rasterisers that keep fewer digits.
namespace pendula {

/// A box far enough outside the largest frame that the widest stroke along it does not show, and small enough
/// for 16 bits of whole pixels.
constexpr Box guard_band{-8000, -8000, 16000, 16000};

/// The path with all that lies outside `box` laid along its edge, so that inside it fills and strokes the
/// same.
[[nodiscard]] Path confined(const Path& path, const Box& box);

/// The part of a line that is in `box`.
[[nodiscard]] std::optional<std::pair<Point, Point>> part_within(Point from, Point to, const Box& box);

}  // namespace pendula
