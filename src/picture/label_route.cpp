#include "picture/label_route.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace pendula {
namespace {

/// A label moves by at most one cell each way in a moment, and strays by at most `reach` cells.
constexpr double cell_points = 12;
constexpr int reach = 11;
constexpr int cells_across = 2 * reach + 1;

/// Being n cells from home costs n² a moment.
constexpr double move_cost = 12;
constexpr double unwelcome_cost = 14;
constexpr double shunned_cost = 150;
constexpr double barred_cost = 1e4;
constexpr double outside_cost = 1e6;

using Costs = std::array<std::array<double, cells_across>, cells_across>;

struct Cell {
  int x = reach;
  int y = reach;
};

template <class Visit>
void for_cells_in(const Box& shifts, double cell, const Visit& visit) {
  const auto from = [&](double shift) {
    return static_cast<int>(std::clamp(std::ceil(shift / cell) + reach, 0.0, 1.0 * cells_across));
  };
  const auto to = [&](double shift) {
    return static_cast<int>(std::clamp(std::floor(shift / cell) + reach + 1, 0.0, 1.0 * cells_across));
  };
  const int left = from(shifts.left);
  const int right = to(shifts.right);
  for (int y = from(shifts.top), bottom = to(shifts.bottom); y < bottom; ++y) {
    for (int x = left; x < right; ++x) visit(x, y);
  }
}

void add_stay(const Hazards& hazards, double cell, Costs& costs) {
  Costs own;
  for (auto& row : own) row.fill(outside_cost);
  for_cells_in(hazards.allowed, cell, [&](int x, int y) { own[y][x] = 0; });
  const auto charge = [&](const std::vector<Box>& boxes, double cost) {
    for (const Box& box : boxes)
      for_cells_in(box, cell, [&](int x, int y) { own[y][x] = std::max(own[y][x], cost); });
  };
  charge(hazards.unwelcome, unwelcome_cost);
  charge(hazards.shunned, shunned_cost);
  charge(hazards.barred, barred_cost);
  for (int y = 0; y < cells_across; ++y) {
    for (int x = 0; x < cells_across; ++x)
      costs[y][x] += own[y][x] + (x - reach) * (x - reach) + (y - reach) * (y - reach);
  }
}

/// The least cost of reaching each cell with one move.
Costs after_move(const Costs& costs) {
  Costs across = costs;
  for (int y = 0; y < cells_across; ++y) {
    for (int x = 1; x < cells_across; ++x) {
      across[y][x] = std::min(across[y][x], costs[y][x - 1] + move_cost);
      across[y][x - 1] = std::min(across[y][x - 1], costs[y][x] + move_cost);
    }
  }
  Costs both = across;
  for (int y = 1; y < cells_across; ++y) {
    for (int x = 0; x < cells_across; ++x) {
      both[y][x] = std::min(both[y][x], across[y - 1][x] + move_cost);
      both[y - 1][x] = std::min(both[y - 1][x], across[y][x] + move_cost);
    }
  }
  return both;
}

/// The cheapest cell to have come from, or with no `to` the cheapest of all.
Cell cheapest(const Costs& costs, std::optional<Cell> to) {
  const Cell around = to.value_or(Cell{});
  const int radius = to ? 1 : reach;
  Cell best = around;
  double least = INFINITY;
  for (int y = std::max(0, around.y - radius); y <= std::min(cells_across - 1, around.y + radius); ++y) {
    for (int x = std::max(0, around.x - radius); x <= std::min(cells_across - 1, around.x + radius); ++x) {
      const double cost =
          costs[y][x] + (to ? move_cost * (std::abs(x - around.x) + std::abs(y - around.y)) : 0);
      if (cost < least) best = {x, y};
      least = std::min(least, cost);
    }
  }
  return best;
}

void round_corners(const std::vector<Hazards>& moments, double slack, std::vector<Point>& shifts) {
  const auto clear = [&](const Hazards& hazards, Point shift) {
    return hazards.allowed.holds(shift) && std::ranges::none_of(hazards.barred, [&](const Box& box) {
             return box.grown(-slack).holds(shift);
           });
  };
  for (int pass = 0; pass < 40; ++pass) {
    for (std::size_t k = 1; k + 1 < shifts.size(); ++k) {
      if (moments[k].after_cut || moments[k + 1].after_cut) continue;
      const Point smoother = between(shifts[k], between(shifts[k - 1], shifts[k + 1], 0.5), 0.5);
      // Against an edge, it can still slide along it.
      for (const Point shift : {smoother, Point{smoother.x, shifts[k].y}, Point{shifts[k].x, smoother.y}}) {
        if (!clear(moments[k], shift)) continue;
        shifts[k] = shift;
        break;
      }
    }
  }
}

}  // namespace

std::vector<Point> route_label(const std::vector<Hazards>& moments, std::optional<Point> start, double unit) {
  const double cell = cell_points * unit;
  std::vector<Costs> costs(moments.size());
  if (start) {
    for (auto& row : costs[0]) row.fill(INFINITY);
    costs[0][std::lround(start->y / cell) + reach][std::lround(start->x / cell) + reach] = 0;
  }
  for (std::size_t k = 0; k < moments.size(); ++k) {
    if (k > 0 && !moments[k].after_cut) costs[k] = after_move(costs[k - 1]);
    add_stay(moments[k], cell, costs[k]);
  }
  std::vector<Point> shifts(moments.size());
  std::optional<Cell> next;
  for (std::size_t k = moments.size(); k-- > 0;) {
    const Cell here = cheapest(costs[k], next);
    shifts[k] = cell * Point{1.0 * (here.x - reach), 1.0 * (here.y - reach)};
    next = moments[k].after_cut ? std::nullopt : std::optional(here);
  }
  if (start) shifts[0] = *start;
  round_corners(moments, 2 * unit, shifts);
  return shifts;
}

}  // namespace pendula
