#include "picture/plot_data.hpp"

#include <numbers>

namespace pendula {

using std::numbers::pi;

Curve wrapped(const Curve& curve, Point corner, Point period) {
  const auto cell_of = [&](Point p) {
    return Point{period.x == 0 ? 0 : std::floor((p.x - corner.x) / period.x),
                 period.y == 0 ? 0 : std::floor((p.y - corner.y) / period.y)};
  };
  const auto home = [&](Point p, Point cell) { return p - Point{cell.x * period.x, cell.y * period.y}; };
  Curve result;
  Point cell;
  for (std::size_t i = 0; i < curve.size(); ++i) {
    const Vertex& to = curve[i];
    const Point last_cell = cell_of(to.at);
    // A piece that laps the plot many times is a blur anyway.
    const bool jump = to.jump || length(last_cell - cell) > 64;
    while (!jump && cell != last_cell) {
      const Vertex& from = curve[i - 1];
      const auto exit_share = [&](double Point::*axis) -> double {
        if (cell.*axis == last_cell.*axis) return INFINITY;
        const double edge =
            corner.*axis + (cell.*axis + (last_cell.*axis > cell.*axis ? 1 : 0)) * period.*axis;
        return std::clamp((edge - from.at.*axis) / (to.at.*axis - from.at.*axis), 0.0, 1.0);
      };
      const auto axis = exit_share(&Point::x) <= exit_share(&Point::y) ? &Point::x : &Point::y;
      const Point crossing = between(from.at, to.at, exit_share(axis));
      const double time = std::lerp(from.time, to.time, exit_share(axis));
      result.push_back({home(crossing, cell), time});
      cell.*axis += last_cell.*axis > cell.*axis ? 1 : -1;
      result.push_back({home(crossing, cell), time, true});
    }
    cell = last_cell;
    result.push_back({home(to.at, cell), to.time, jump});
  }
  return result;
}

std::vector<double> section_times(const Trajectory& trajectory, const std::optional<Quantity>& section,
                                  Crossing crossing, double from, double to) {
  std::vector<double> times;
  const double interval = 4 * trajectory.stepping().step;
  if (!section) {
    const Chain& chain = trajectory.chain();
    const double period = 2 * pi / chain.forces.drive_frequency();
    // A drive faster than the steps is not resolved, and would only give dots without end.
    const auto skip = static_cast<std::int64_t>(std::ceil(interval / period));
    for (auto k = static_cast<std::int64_t>(std::ceil(from / period - 1e-9));
         static_cast<double>(k) * period <= to; k += skip) {
      times.push_back(static_cast<double>(k) * period);
    }
    return times;
  }
  const auto turns = [&](double time) {
    return std::floor(trajectory.angles_at(time)[section->link] / (2 * pi));
  };
  double before = turns(from);
  for (std::int64_t look = 1; from + static_cast<double>(look - 1) * interval < to; ++look) {
    double late = std::min(from + static_cast<double>(look) * interval, to);
    const double now = turns(late);
    if (now != before) {
      double early = from + static_cast<double>(look - 1) * interval;
      for (int halving = 0; halving < 24; ++halving) {
        const double halfway = (early + late) / 2;
        (turns(halfway) != before ? late : early) = halfway;
      }
      if (crossing == Crossing::positive_rate
              ? now > before
              : momenta(trajectory.chain(), trajectory.state_at(late))[section->link] > 0)
        times.push_back(late);
    }
    before = now;
  }
  return times;
}

std::optional<Growth> fit_growth(const Motion& motion, const Pair& pair, double from) {
  const double to =
      std::min({motion.first_gap(pair).value_or(INFINITY), motion.parting(pair).value_or(motion.end()),
                motion.known_until({find_quantity("separation")}, pair)});
  if (to <= from) return std::nullopt;
  constexpr int samples = 2000;
  double count = 0;
  double sum_t = 0;
  double sum_tt = 0;
  double sum_y = 0;
  double sum_ty = 0;
  for (int i = 0; i <= samples; ++i) {
    const double t = (to - from) * i / samples;
    const double separation = motion.separation(pair, from + t);
    if (separation <= 0) continue;
    count += 1;
    sum_t += t;
    sum_tt += t * t;
    sum_y += std::log(separation);
    sum_ty += t * std::log(separation);
  }
  if (count < samples / 2.0) return std::nullopt;
  const double rate = (count * sum_ty - sum_t * sum_y) / (count * sum_tt - sum_t * sum_t);
  return Growth{rate, (sum_y - rate * sum_t) / count, from, to};
}

}  // namespace pendula
