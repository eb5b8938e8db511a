#include "scene/maps/start_grid.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include "scene/timeline.hpp"

namespace pendula {

MapView MapView::towards(const MapView& other, double share) const {
  const auto between = [](Range from, Range to, double done) {
    if (done <= 0 || done >= 1) return done <= 0 ? from : to;
    // Measured from the narrower one, the wider costs no digits.
    if (to.width() < from.width()) {
      std::swap(from, to);
      done = 1 - done;
    }
    const double growth = std::log(to.width() / from.width());
    const double way = growth > 1e-9 ? std::expm1(growth * done) / std::expm1(growth) : done;
    return Range{from.low + way * (to.low - from.low), from.high + way * (to.high - from.high)};
  };
  return {between(x, other.x, share), between(y, other.y, share)};
}

const MapKind& StartGrid::kind() const {
#define PENDULA_MAKE_MAP(name) name##_map(),
  static const std::vector<MapKind> all{PENDULA_MAP_KINDS(PENDULA_MAKE_MAP)};
#undef PENDULA_MAKE_MAP
  return all[static_cast<std::size_t>(measure)];
}

std::vector<MapView> StartGrid::rests() const {
  std::vector<MapView> views{{x.range, y.range}};
  for (const Move& move : moves) views.push_back(move.view);
  return views;
}

MapView StartGrid::view_at(double video_time) const {
  MapView view{x.range, y.range};
  for (const Move& move : moves) {
    if (video_time >= move.at)
      view = video_time >= move.at + move.ease
                 ? move.view
                 : view.towards(move.view, smoothstep((video_time - move.at) / move.ease));
  }
  return view;
}

StartGrid StartGrid::showing(const MapView& view) const {
  StartGrid still = *this;
  still.x.range = view.x;
  still.y.range = view.y;
  still.moves.clear();
  still.window.reset();
  return still;
}

Vec2 StartGrid::position_of(std::size_t cell) const {
  const std::size_t row = cell / cells.width;
  const std::size_t column = cell % cells.width;
  const auto [columns, rows, left, top] = lattice();
  if (is_centered)
    return {x.range.at(0.5) +
                x.range.width() * ((left + static_cast<double>(column) + 0.5 - columns / 2) / columns),
            y.range.at(0.5) - y.range.width() * ((top + static_cast<double>(row) + 0.5 - rows / 2) / rows)};
  return {x.range.at((left + static_cast<double>(column) + 0.5) / columns),
          y.range.at(1 - (top + static_cast<double>(row) + 0.5) / rows)};
}

StartGrid StartGrid::subdivided() const {
  StartGrid fine = *this;
  const auto [columns, rows, left, top] = lattice();
  fine.cells = {cells.width * sample_side, cells.height * sample_side};
  if (window)
    fine.window = {columns * sample_side, rows * sample_side, left * sample_side, top * sample_side};
  fine.sample_side = 1;
  return fine;
}

bool StartGrid::is_mirrored() const {
  if (window || varies_system() || !system->has_mirror_symmetry() || kind().nudges.size() > 1) return false;
  // A test that holds on one side need not hold on the other.
  if (kind().times_a_moment() && quantity) return false;
  const auto is_opposite = [&](std::size_t cell) {
    return std::ranges::equal(start_of(cell), start_of(cells.area() - 1 - cell),
                              [](double a, double b) { return a == -b; });
  };
  // One row and one column have every value of the axes.
  for (std::size_t i = 0; i < static_cast<std::size_t>(std::max(cells.width, cells.height)); ++i) {
    if (!is_opposite(i % cells.width) || !is_opposite(i % cells.height * cells.width)) return false;
  }
  return true;
}

SystemPtr StartGrid::system_at(Vec2 position) const {
  std::vector<Assignment> assignments;
  for (const auto& [axis, value] : {std::pair(&x, position.x), std::pair(&y, position.y)}) {
    if (!axis->is_parameter) continue;
    // The small pendulums at a map's edge can lie a little outside its range.
    const bool any_sign = system->structure().parameters[axis->index].sign == Parameter::Sign::any;
    assignments.push_back({axis->index, any_sign || value > 0 ? value : 1e-3 * axis->range.width()});
  }
  return assignments.empty() ? system : system->with(assignments);
}

State StartGrid::start_at(Vec2 position) const {
  const SystemPtr own = varies_system() ? system_at(position) : nullptr;
  State start = own ? start_moved(base, *system, *own) : base;
  const auto set = [&](const Axis& axis, double value) {
    if (!axis.is_parameter)
      start[axis.index] = axis.quantity.degrees ? value * (std::numbers::pi / 180) : value;
  };
  set(x, position.x);
  set(y, position.y);
  (own ? own : system)->complete(start, 0);
  return start;
}

}  // namespace pendula
