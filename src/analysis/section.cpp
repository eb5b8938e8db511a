#include "analysis/section.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace pendula {

std::vector<double> section_times(const Trajectory& trajectory, const std::optional<Quantity>& section,
                                  Crossing crossing, double from, double to) {
  std::vector<double> times;
  const double interval = 4 * trajectory.stepping().step;
  if (!section) {
    const double period = 2 * std::numbers::pi / trajectory.system().drive().repeats;
    // A drive faster than the steps is not resolved, and would only give dots without end.
    const auto skip = static_cast<std::int64_t>(std::ceil(interval / period));
    for (auto k = static_cast<std::int64_t>(std::ceil(from / period - 1e-9));
         static_cast<double>(k) * period <= to; k += skip) {
      times.push_back(static_cast<double>(k) * period);
    }
    return times;
  }
  // An angle passes through zero once in each turn, and any other coordinate only there.
  const std::size_t index = section->variable.coordinate;
  const Energetics* energetics = trajectory.system().energetics();
  const auto turns = [&](double time) {
    const double value = trajectory.coordinates_at(time)[index];
    return section->is_angle() ? std::floor(value / (2 * std::numbers::pi)) : value < 0 ? -1 : 0;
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
      if (crossing == Crossing::positive_rate || energetics == nullptr
              ? now > before
              : energetics->momenta(trajectory.state_at(late), late)[index] > 0)
        times.push_back(late);
    }
    before = now;
  }
  return times;
}

}  // namespace pendula
