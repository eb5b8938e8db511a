#include "motion/refined_moments.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "cache/cached_function.hpp"

namespace pendula {
namespace {

/// The moment of a cell, if the earlier view has the very same start.
std::optional<float> known_moment(EarlierView earlier, const StartGrid& grid, std::size_t cell) {
  if (earlier.grid == nullptr || earlier.grid->x.range != grid.x.range ||
      earlier.grid->y.range != grid.y.range)
    return std::nullopt;
  const StartGrid::Window own = grid.lattice();
  const StartGrid::Window other = earlier.grid->lattice();
  const int side = own.columns == other.columns ? 1 : earlier.grid->sample_side;
  if (own.columns != side * other.columns) return std::nullopt;
  const std::size_t own_row = cell / grid.cells.width;
  const double x = own.left + static_cast<double>(cell % grid.cells.width) - side * other.left;
  const double y = own.top + static_cast<double>(own_row) - side * other.top;
  const auto [width, height] = earlier.grid->cells;
  if (x < 0 || y < 0 || x >= side * width || y >= side * height) return std::nullopt;

  const auto column = static_cast<std::size_t>(x);
  const auto row = static_cast<std::size_t>(y);
  const std::size_t there = row / side * width + column / side;
  const RefinedMoments& moments = *earlier.moments;
  if (side == 1)
    return moments.middles.is_followed[there] != 0 ? std::optional(moments.middles.values[there])
                                                   : std::nullopt;
  const auto found = std::ranges::lower_bound(moments.rough.cells, there);
  if (found == moments.rough.cells.end() || *found != there) return std::nullopt;
  return moments.rough
      .starts[((found - moments.rough.cells.begin()) * side + row % side) * side + column % side];
}

std::vector<float> moments_for(const Stepping& stepping, const StartGrid& grid, std::size_t count,
                               const std::function<std::size_t(std::size_t)>& cell_of, double end,
                               EarlierView earlier, const Context& context) {
  std::vector<float> all(count);
  // In parts, which keeps the lists short.
  constexpr std::size_t part = 1 << 18;
  for (std::size_t first = 0; first < count; first += part) {
    if (count > part) context.progress("mapping", static_cast<double>(first), static_cast<double>(count));
    std::vector<std::size_t> unknown;
    for (std::size_t i = first; i < std::min(first + part, count); ++i) {
      const std::optional<float> known = known_moment(earlier, grid, cell_of(i));
      if (known) {
        all[i] = *known;
      } else {
        unknown.push_back(i);
      }
    }
    const std::vector<double> found = moments_in(
        stepping, grid, unknown.size(), [&](std::size_t i) { return cell_of(unknown[i]); }, end,
        count > part ? context.quiet() : context);
    for (std::size_t i = 0; i < found.size(); ++i) all[unknown[i]] = static_cast<float>(found[i]);
  }
  return all;
}

RefinedMoments refine(const Context& context, const Stepping& stepping, const StartGrid& grid, double end,
                      Unkeyed<EarlierView> earlier) {
  // Of a mirrored map, the lower half is the upper one backwards.
  const auto mirror = [&](auto& values, std::size_t count) {
    const std::size_t known = std::min(values.size(), grid.is_mirrored() ? (count + 1) / 2 : count);
    values.resize(count);
    for (std::size_t i = known; i < count; ++i) values[i] = values[count - 1 - i];
  };
  RefinedMoments made{
      trace_moments({grid.cells.width, grid.is_mirrored() ? (grid.cells.height + 1) / 2 : grid.cells.height},
                    [&](const std::vector<std::uint32_t>& cells) {
                      return moments_for(
                          stepping, grid, cells.size(), [&](std::size_t i) { return cells[i]; }, end,
                          earlier.value, context);
                    })};
  mirror(made.middles.values, grid.cells.area());
  mirror(made.middles.is_followed, grid.cells.area());

  const auto bends = [](float before, float own, float after) {
    return moments_bend(before, own, after, 0.04F);
  };
  for (std::uint32_t cell = 0; cell < grid.cells.area(); ++cell) {
    if (is_rough(made.middles.values, grid.cells, cell, bends)) made.rough.cells.push_back(cell);
  }
  made.rough.cells.shrink_to_fit();

  const auto side = static_cast<std::size_t>(grid.sample_side);
  const auto width = static_cast<std::size_t>(grid.cells.width);
  const auto start_of = [&](std::size_t i) {
    const std::size_t cell = made.rough.cells[i / (side * side)];
    return (cell / width * side + i / side % side) * width * side + cell % width * side + i % side;
  };
  const std::size_t count = made.rough.cells.size() * side * side;
  made.rough.starts = moments_for(stepping, grid.subdivided(), grid.is_mirrored() ? (count + 1) / 2 : count,
                                  start_of, end, earlier.value, context);
  mirror(made.rough.starts, count);
  return made;
}
constexpr CachedFunction cached_refinement{"refined moments", keep::on_disk_if_slow, refine};

}  // namespace

std::shared_ptr<const RefinedMoments> refined_moments(const GridMotion& motion, EarlierView earlier,
                                                      const Context& context) {
  return cached_refinement(motion.keeping(context), motion.stepping, motion.grid, motion.end, {earlier})
      .value;
}

}  // namespace pendula
