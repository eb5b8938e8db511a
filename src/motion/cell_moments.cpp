#include "motion/cell_moments.hpp"

#include <algorithm>
#include <utility>

namespace pendula {
namespace {

constexpr int square_side = 4;

class Tracer {
 public:
  Tracer(Size size, const FollowCells& follow) : size_(size), follow_(follow) {}

  CellMoments run() {
    follow_corners();
    // A line that is longer than this has been hit by corners further along.
    constexpr int most_rounds = 24;
    for (int round = 0; round < most_rounds && !wanted_.empty(); ++round) fill_in_wanted();
    return std::move(made_);
  }

 private:
  [[nodiscard]] std::uint32_t cell_at(int x, int y) const {
    return std::min(y, size_.height - 1) * size_.width + std::min(x, size_.width - 1);
  }

  void follow(const std::vector<std::uint32_t>& cells) {
    const std::vector<float> found = follow_(cells);
    for (std::size_t i = 0; i < cells.size(); ++i) made_.values[cells[i]] = found[i];
  }

  void add_once(std::uint32_t cell, std::vector<std::uint32_t>& cells) {
    if (std::exchange(made_.is_followed[cell], 1) == 0) cells.push_back(cell);
  }

  /// The squares that have a cell within `reach` of this one.
  void want_around(int x, int y, int reach) {
    for (int row = std::max(y - reach, 0) / square_side;
         row <= std::min(y + reach, size_.height - 1) / square_side; ++row) {
      for (int column = std::max(x - reach, 0) / square_side;
           column <= std::min(x + reach, size_.width - 1) / square_side; ++column) {
        if (std::exchange(is_wanted_[row * corners_.width + column], 1) == 0)
          wanted_.emplace_back(column * square_side, row * square_side);
      }
    }
  }

  void follow_corners() {
    std::vector<std::uint32_t> cells;
    const auto corner_cell = [&](int corner) {
      return cell_at(corner % corners_.width * square_side, corner / corners_.width * square_side);
    };
    const auto count = static_cast<int>(corners_.area());
    for (int corner = 0; corner < count; ++corner) add_once(corner_cell(corner), cells);
    follow(cells);
    std::vector<float> corners(count);
    for (int corner = 0; corner < count; ++corner) corners[corner] = made_.values[corner_cell(corner)];

    for (int corner = 0; corner < count; ++corner) {
      if (is_rough(corners, corners_, corner, bends))
        want_around(corner % corners_.width * square_side, corner / corners_.width * square_side, 1);
    }
    for (int y = 0; y < size_.height; ++y) {
      for (int x = 0; x < size_.width; ++x) {
        if (made_.is_followed[cell_at(x, y)] != 0) continue;
        const float* upper = &corners[y / square_side * corners_.width + x / square_side];
        const float* lower = upper + corners_.width;
        made_.values[cell_at(x, y)] = between(between(upper[0], upper[1], x, size_.width),
                                              between(lower[0], lower[1], x, size_.width), y, size_.height);
      }
    }
  }

  void fill_in_wanted() {
    std::vector<std::uint32_t> cells;
    for (const auto& [left, top] : std::exchange(wanted_, {})) {
      for (int i = 0; i < square_side * square_side; ++i)
        add_once(cell_at(left + i % square_side, top + i / square_side), cells);
    }
    follow(cells);
    for (const std::uint32_t cell : cells) {
      if (is_rough(made_.values, size_, cell, bends))
        want_around(static_cast<int>(cell) % size_.width, static_cast<int>(cell) / size_.width, 2);
    }
  }

  static bool bends(float before, float own, float after) { return moments_bend(before, own, after, 0.03F); }

  /// The last corner of a row or column is its last cell.
  static float between(float first, float next, int place, int count) {
    const int past = place % square_side;
    if (past == 0 || std::isinf(first + next)) return first;
    return first + (next - first) * static_cast<float>(past) /
                       static_cast<float>(std::min(square_side, count - 1 - (place - past)));
  }

  Size size_;
  const FollowCells& follow_;
  Size corners_{(size_.width - 1) / square_side + 2, (size_.height - 1) / square_side + 2};
  CellMoments made_{std::vector<float>(size_.area()), std::vector<std::uint8_t>(size_.area())};
  /// For each square, by its upper left corner, and those of them that are still to be filled in.
  std::vector<std::uint8_t> is_wanted_ = std::vector<std::uint8_t>(corners_.area());
  std::vector<std::pair<int, int>> wanted_;
};

}  // namespace

CellMoments trace_moments(Size size, const FollowCells& follow) { return Tracer(size, follow).run(); }

}  // namespace pendula
