#include "data/rates.hpp"

#include <algorithm>
#include <cmath>

namespace pendula {
namespace {

/// By the trapezoid rule, with the correction that makes it exact for a cubic.
std::vector<double> integral_of(std::span<const double> times, std::span<const double> rates) {
  const auto slope_at = [&](std::size_t row) {
    const std::size_t before = row - std::min<std::size_t>(row, 1);
    const std::size_t after = std::min(row + 1, times.size() - 1);
    return (rates[after] - rates[before]) / (times[after] - times[before]);
  };
  std::vector<double> sums{0};
  for (std::size_t i = 1; i < times.size(); ++i) {
    const double span = times[i] - times[i - 1];
    sums.push_back(sums.back() +
                   span * ((rates[i - 1] + rates[i]) / 2 + span * (slope_at(i - 1) - slope_at(i)) / 12));
  }
  return sums;
}

struct TurningPoint {
  double time = 0;
  double angle = 0;
};

/// Where the rate passes through `still`, on its way from clearly one side to clearly the other.
std::vector<TurningPoint> turning_points(std::span<const double> times, std::span<const double> rates,
                                         const std::vector<double>& angles, double still, double clearly) {
  std::vector<TurningPoint> points;
  TurningPoint last;
  double side = 0;
  for (std::size_t i = 1; i < times.size(); ++i) {
    const double before = rates[i - 1] - still;
    const double rate = rates[i] - still;
    if ((before < 0) != (rate < 0)) {
      const double span = (times[i] - times[i - 1]) * before / (before - rate);
      last = {times[i - 1] + span, angles[i - 1] + span * (still + before / 2)};
    }
    if (std::abs(rate) < clearly) continue;
    if (side * rate < 0) points.push_back(last);
    side = rate;
  }
  return points;
}

}  // namespace

std::vector<double> angles_from_rates(std::span<const double> times, std::span<const double> rates) {
  if (times.size() < 2) return {};
  std::vector<double> angles = integral_of(times, rates);
  const double mean_rate = angles.back() / (times.back() - times.front());
  double squares = 0;
  for (const double rate : rates) squares += (rate - mean_rate) * (rate - mean_rate);
  const std::vector<TurningPoint> turns = turning_points(
      times, rates, angles, mean_rate, 0.2 * std::sqrt(squares / static_cast<double>(rates.size())));
  // This mean of three turning points is not moved by a steady decay.
  std::vector<TurningPoint> middles;
  for (std::size_t i = 2; i < turns.size(); ++i)
    middles.push_back(
        {turns[i - 1].time, (turns[i - 2].angle + 2 * turns[i - 1].angle + turns[i].angle) / 4});
  if (middles.empty()) return {};
  const double drift =
      middles.size() > 1 ? (middles.back().angle - middles[0].angle) / (middles.back().time - middles[0].time)
                         : 0;
  for (std::size_t i = 0, next = 0; i < times.size(); ++i) {
    while (next < middles.size() && middles[next].time <= times[i]) ++next;
    const TurningPoint& from = middles[next - std::min<std::size_t>(next, 1)];
    const bool is_between = next > 0 && next < middles.size();
    const double slope =
        is_between ? (middles[next].angle - from.angle) / (middles[next].time - from.time) : drift;
    angles[i] -= from.angle + slope * (times[i] - from.time);
  }
  return angles;
}

}  // namespace pendula
