#include "motion/cell_moments.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "support/catch.hpp"

using namespace pendula;

TEST_CASE("A traced map has every edge and thin line, from a share of its starts") {
  const Size size = GENERATE(Size{203, 150}, Size{200, 149}, Size{1, 1}, Size{2, 9});
  // A slope, a disc that never flips, and a line two thirds of a cell wide.
  const auto moment_of = [&](std::uint32_t cell) {
    const std::uint32_t row = cell / size.width;
    const double x = cell % size.width;
    const double y = row;
    if (std::hypot(x - 60, y - 90) < 30) return INFINITY;
    return static_cast<float>(std::abs(y - 0.13 * x - 10) < 0.33 ? 9 : 2 + 0.01 * x + 0.0001 * y * y);
  };
  std::size_t followed = 0;
  const CellMoments traced = trace_moments(size, [&](const std::vector<std::uint32_t>& cells) {
    followed += cells.size();
    std::vector<float> moments(cells.size());
    std::ranges::transform(cells, moments.begin(), moment_of);
    return moments;
  });
  std::size_t wrong = 0;
  for (std::uint32_t cell = 0; cell < size.area(); ++cell) {
    const bool is_near =
        traced.is_followed[cell] == 0 && std::abs(traced.values[cell] - moment_of(cell)) < 0.001;
    wrong += is_near || traced.values[cell] == moment_of(cell) ? 0 : 1;
  }
  CHECK(wrong == 0);
  CHECK(std::cmp_equal(followed, std::ranges::count(traced.is_followed, 1)));
  CHECK(followed < size.area() / 4 + 20);
}
