#include "picture/labels/label_route.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace pendula {
namespace {

/// A label moves by at most one cell each way in a moment.
constexpr double cell_points = 12;
constexpr int reach = ShiftSet::reach;
constexpr int cells_across = ShiftSet::cells_across;

/// Being n cells from home costs n² a moment.
constexpr double move_cost = 12;
constexpr double mark_cost = 14;
constexpr double bob_cost = 150;
constexpr double text_cost = 1e4;
constexpr double outside_cost = 1e6;

using Costs = std::array<std::array<double, cells_across>, cells_across>;

struct Cell {
  int x = reach;
  int y = reach;
};

void add_stay(const LabelHazards& hazards, double unit, Costs& costs) {
  ShiftSet allowed;
  allowed.add(hazards.allowed, unit);
  ShiftSet on_text;
  for (const Box& box : hazards.on_text) on_text.add(box, unit);
  for (int y = 0; y < cells_across; ++y) {
    for (int x = 0; x < cells_across; ++x) {
      const double own = !allowed.has(x, y)           ? outside_cost
                         : on_text.has(x, y)          ? text_cost
                         : hazards.on_bobs.has(x, y)  ? bob_cost
                         : hazards.on_marks.has(x, y) ? mark_cost
                                                      : 0;
      costs[y][x] += own + (x - reach) * (x - reach) + (y - reach) * (y - reach);
    }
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

void round_corners(const std::vector<LabelHazards>& moments, double slack, std::vector<Point>& shifts) {
  const auto clear = [&](const LabelHazards& hazards, Point shift) {
    return hazards.allowed.holds(shift) && std::ranges::none_of(hazards.on_text, [&](const Box& box) {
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

void ShiftSet::add(const Box& shifts, double unit) {
  const double cell = cell_points * unit;
  // Clamped first, these need no call to round.
  const auto from = [&](double shift) {
    const double cells = std::clamp(shift / cell, -1.0 * reach, reach + 1.0);
    const int whole = static_cast<int>(cells);
    return whole + (whole < cells ? 1 : 0) + reach;
  };
  const auto to = [&](double shift) {
    const double cells = std::clamp(shift / cell, -reach - 1.0, 1.0 * reach);
    const int whole = static_cast<int>(cells);
    return whole - (whole > cells ? 1 : 0) + reach + 1;
  };
  const std::uint32_t columns = ((1U << to(shifts.right)) - 1) & ~((1U << from(shifts.left)) - 1);
  if (columns == 0) return;
  for (int y = from(shifts.top), bottom = to(shifts.bottom); y < bottom; ++y) rows_[y] |= columns;
}

std::vector<Point> route_label(const std::vector<LabelHazards>& moments, std::optional<Point> start,
                               double unit) {
  const double cell = cell_points * unit;
  std::vector<Costs> costs(moments.size());
  if (start) {
    for (auto& row : costs[0]) row.fill(INFINITY);
    costs[0][std::lround(start->y / cell) + reach][std::lround(start->x / cell) + reach] = 0;
  }
  for (std::size_t k = 0; k < moments.size(); ++k) {
    if (k > 0 && !moments[k].after_cut) costs[k] = after_move(costs[k - 1]);
    add_stay(moments[k], unit, costs[k]);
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
